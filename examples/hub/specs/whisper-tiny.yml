hub: openai/whisper-tiny
revision: 169d4a4341b33bc18d8881c4b69c2e104e1cc0af
title: Whisper tiny
description: A speech recogniser, with tokens for languages, tasks and timestamps.
