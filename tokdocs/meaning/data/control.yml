groups:
  sequence:
    bos:
      label: start of sequence
      alone: Put before the first token of an input, so that the model knows nothing came earlier.
      exact: [start, sos, start text, start sentence, start sequence, start seq, start document,
        start stream, go, decoder start, start string]
      weak: [bos, start sentence, start text, start sequence]
    eos:
      label: end of sequence
      alone: Marks where a text ends. It separates documents in training and can stop generation.
      exact: [end, eod, eof, end text, end sentence, end sequence, end seq, end document,
        end stream, end generation, end string, eog]
      weak: [eos, eod, end sentence, end text, end sequence]
    sequence:
      label: sequence
      span: a whole input
      exact: [s]
      when: {alone: bos, start: bos, end: eos}
    padding:
      label: padding
      alone: Fills shorter sequences up to a batch's length. The attention mask hides it.
      weak: [pad]
    unknown:
      label: unknown text
      alone: Stands in for text that the vocabulary cannot spell. The original text is lost.
      weak: [unk]
    separator:
      label: separator
      alone: Divides two segments of one input, such as a question and a passage.
      weak: [sep, split]
    classification:
      label: classification slot
      alone: Its final hidden state stands for the whole input in classification and embedding.
      names: [cls]
      exact: [embed, embedding, emb, pool]
    mask:
      label: mask
      alone: Hides a piece of the input that the model must predict from its surroundings.
      weak: [mask]
      exact: [t mask, blank mask]
    generation_mask:
      label: generation mask
      alone: Stands for a long stretch of missing text that the model writes in blank infilling.
      exact: [g mask, gmask, s mask, smask]
    piece:
      label: generated piece
      span: the text that fills a masked blank
      exact: [piece]
    piece_start:
      label: start of generated piece
      alone: Ends the given text, and starts what the model writes to fill a masked blank.
      exact: [sop]
    piece_end:
      label: end of generated piece
      alone: Ends the text that the model wrote to fill a masked blank.
      exact: [eop]
    sentinel:
      label: span sentinel
      alone: Stands for one removed span in denoising. The target repeats it before the span's text.
      numbered: [extra id, sentinel, mask]
    blank:
      label: CTC blank
      alone: Means that a frame emits nothing. It is dropped when repeated labels are collapsed.
      exact: [blank, ctc blank, blk, eps, epsilon]
    word_delimiter:
      label: word boundary
      alone: Stands for the gap between words in a vocabulary that has no space.
      exact: [word sep, space, word boundary]
    previous_context:
      label: previous text
      alone: Introduces text from earlier input, which guides spelling and style but is not output.
      exact: [start prev, prev, start context previous]
    language_model:
      label: start of language-model text
      alone: Introduces text that is modelled on its own, with no other input to follow.
      exact: [start lm]
    prompt_end:
      label: end of prompt
      alone: Divides the given prompt from the completion that the model should write.
      exact: [end prompt]

  chat roles and turns:
    turn:
      label: turn
      span: one message of a conversation, whoever speaks
      exact: [im, utterance, chat, dialog, dialogue, conversation, round]
      names: [turn]
      spelled: {"<|start|>": start, "<|end|>": end, "<|return|>": end}
    message:
      label: message
      alone: Ends a message's header, so that what follows is its content.
      exact: [message, im sep, im middle, content, body]
      weak: [message]
      when: {start: turn, end: message_end}
    message_end:
      label: end of message
      alone: Ends one message but not always the turn, as when the model waits for a tool's result.
    header:
      label: role header
      span: the header that names who speaks in a turn
      exact: [header, role]
    system_role:
      label: system role
      alone: Introduces the standing instructions that govern the whole conversation.
      names: [system, system prompt, system message]
    developer_role:
      label: developer role
      alone: Introduces an application's instructions, which rank between the system's and the user's.
      names: [developer]
    user_role:
      label: user role
      alone: Introduces what the person says. Models are usually not trained to write this part.
      names: [user, human, prompter, user prompt]
      exact: [instruction, prompt, question, input, client, customer]
    assistant_role:
      label: assistant role
      alone: Introduces the model's own reply. A prompt ends with it to make the model answer.
      names: [assistant]
      exact: [bot, model, ai, gpt, agent]
    response:
      label: response
      span: the reply that is shown to the user
      exact: [result, reply, output, completion, model result]
    channel:
      label: channel
      alone: Comes before the name of a message's channel, which keeps reasoning apart from the answer.
      exact: [channel]
    recipient:
      label: recipient
      alone: Names whom a message is for, such as the user or a tool.
      exact: [recipient, from]
    history:
      label: conversation history
      span: earlier exchanges, given as background
      names: [history]
    persona:
      label: persona
      span: a description of the character that the model should play
      names: [persona, character, narrator]

  reasoning:
    reasoning:
      label: reasoning
      span: the model's working before it answers, which applications usually hide or fold away
      names: [think, reasoning, thought, cot, scratchpad, chain thought, monologue, deliberation]
      exact: [inner, work, scratch]
      spelled: {"<think>": start, "<|inner_prefix|>": start, "<|inner_suffix|>": end}
    reasoning_summary:
      label: reasoning summary
      span: a short account of the reasoning, fit to be shown in its place
      names: [reasoning summary, think summary]
    reasoning_budget:
      label: reasoning budget
      span: a note of how many tokens of reasoning are allowed or left
      names: [budget, cot budget, think budget]
    plan:
      label: plan
      span: an outline of the steps that the model means to take
      names: [plan]
    step:
      label: reasoning step
      span: one step of a longer piece of reasoning, so that steps can be scored one by one
      weak: [step]
    reflection:
      label: reflection
      span: a passage in which the model looks back over its own work for mistakes
      names: [reflection, critique, critic, rethink, revise]
    verification:
      label: verification
      span: a check of a result before the model commits to it
      names: [verify, evaluate]
      exact: [check, judge]
    analysis:
      label: analysis
      span: a breakdown of the problem, made before any answer
      weak: [analysis]
    answer:
      label: final answer
      span: the answer itself, set apart from the reasoning so that it can be extracted
      names: [final answer, solution, conclusion]
      weak: [answer]
      exact: [final]
    abstention:
      label: abstention
      alone: Signals that the model declines to answer, or does not know.
      names: [reject, refuse, refusal, abstain, idk, reject unk]
    reward:
      label: score
      alone: Marks the position at which a reward or quality score is read or given.
      names: [reward]
      exact: [score, rating, good, bad]

  tools and agents:
    tool_call:
      label: tool call
      span: the model's request to run a tool, which a server parses instead of showing
      names: [tool call, tool use, tool request, tool invoke, invoke, tool call block]
      weak: [call]
      spelled: {"<|tools_prefix|>": start, "<|tools_suffix|>": end}
    tool_calls:
      label: tool call list
      span: a block of one or more tool calls
      names: [tool calls, tool call section, tool calls section]
      otherwise: tool_call
    tool_result:
      label: tool result
      span: what a tool returned, which the application inserts for the model to read
      names: [tool result, tool output, tool return, tool responses, execution result]
    tool_results:
      label: tool result list
      span: a block of one or more tool results
      names: [tool outputs, tool results]
      otherwise: tool_result
    tool_definitions:
      label: tool definitions
      span: the list of tools that the model may call, with their parameters
      names: [tool schema, available tools, tool list, tool definition, tool declare,
        tool declaration, tool description, tool def, tool spec]
      exact: [tools, functions]
    tool:
      label: tool role
      alone: Introduces a message that comes from a tool, or concerns one.
      weak: [tool, tools]
      exact: [ipython]
      when: {start: tool_definitions, end: tool_definitions}
    tool_name:
      label: tool name
      span: the name of the tool that is called
      names: [tool name]
    tool_separator:
      label: tool field separator
      alone: Divides the fields of a tool call or result, such as its name and its arguments.
      names: [tool sep, tool content]
    tool_call_id:
      label: tool call ID
      alone: Comes before the identifier that ties a tool's result to its call.
      names: [call id, tool call id]
    tool_arguments:
      label: tool arguments
      span: the values passed to a tool
      names: [argument, tool call argument, tool argument]
    argument_name:
      label: argument name
      span: the name of one argument in a tool call
      names: [argument key, argument name]
    argument_value:
      label: argument value
      span: the value of one argument in a tool call
      names: [argument value]
    tool_error:
      label: tool error
      span: the report of a tool call that failed
      names: [tool error]
      exact: [error]
    tool_handoff:
      label: hand-over to a tool
      alone: Ends a message that calls a tool, and stops generation so that the tool can run.
      spelled: {"<|call|>": alone}
    interpreter:
      label: code for the interpreter
      span: code that the model wants run, rather than shown
      names: [interpreter, python, execution, sandbox, bash, shell]
    action:
      label: agent action
      span: something that an agent does in its environment
      names: [action]
      exact: [act, command, click, scroll]
    observation:
      label: observation
      alone: Introduces what the environment or a tool gave back after the model's action.
      names: [observation, environment]
      exact: [obs, env, feedback]
    memory_read:
      label: memory read
      span: something recalled from a store that outlasts the conversation
      names: [memory read, recall]
    memory_write:
      label: memory write
      span: something to be saved in a store that outlasts the conversation
      names: [memory write, memorize]
    memory:
      label: memory
      span: information that is kept between conversations
      names: [memory, mem]

  code and fill-in-the-middle:
    fim_prefix:
      label: fill-in-the-middle prefix
      alone: Introduces the code before the gap that the model is to fill.
      names: [fim prefix, code prefix, fim start]
      exact: [prefix]
    fim_suffix:
      label: fill-in-the-middle suffix
      alone: Stands at the gap, and introduces the code that comes after it.
      names: [fim suffix, code suffix, fim hole]
      exact: [suffix, hole, fill me]
    fim_middle:
      label: fill-in-the-middle middle
      alone: Ends the given code. What the model writes next belongs in the gap.
      names: [fim middle, code middle, fim end]
      exact: [middle]
    fim_padding:
      label: fill-in-the-middle padding
      alone: Pads fill-in-the-middle examples to a fixed length in training.
      names: [fim pad]
    repository:
      label: repository name
      alone: Introduces the name of the repository whose files follow.
      names: [repository, repository name, fim rep]
    file_separator:
      label: file separator
      alone: Divides files when several from one repository share a context.
      names: [file sep, fim sep, end file]
    file_name:
      label: file name
      alone: Introduces the path of the file whose content follows.
      names: [file name, file path]
      exact: [path]
    code:
      label: code
      span: source code, set apart from prose
      weak: [code]
      names: [code block]
    repository_metadata:
      label: repository metadata
      alone: Introduces a fact about the repository, such as its stars, that training was conditioned on.
      names: [gh stars, stars, license]
    issue:
      label: issue thread marker
      alone: Marks a part of an issue-tracker thread in training data, such as a comment.
      names: [issue, issue start]
    pull_request:
      label: pull request marker
      alone: Marks a part of a pull request in training data, such as a diff or a review.
      leading: [pr, pull request]
    commit:
      label: commit marker
      alone: Marks a part of a commit in training data, such as its message or the code before it.
      names: [commit, diff]
    notebook:
      label: notebook cell marker
      alone: Marks a cell of a notebook in training data as text, code or output.
      leading: [jupyter, notebook]
      names: [empty output]
    intermediate_code:
      label: compiler representation
      alone: Divides source code from its compiler intermediate form in training data.
      names: [code intermediate]
    edit_region:
      label: edit region
      span: the part of a file that the model may rewrite
      names: [editable, cursor]
      exact: [edit]
    redaction:
      label: redacted value
      alone: Replaces personal data or a secret that was removed from the training text.
      exact: [name, email, key, password, ip address, phone number, email address, pii, redacted]

  retrieval and citations:
    retrieval_query:
      label: search query
      span: a query for a search engine or retriever
      names: [retrieval query, search query, query]
      weak: [search, retrieval, browse, browser]
    retrieval_result:
      label: retrieved results
      span: passages that a search returned, for the model to draw on
      names: [retrieval result, search result, search results, information, knowledge]
    context:
      label: context
      span: background text that the answer should rest on
      exact: [context, background, passage, document, documents, article, chunk, snippet]
    citation:
      label: citation
      span: a pointer from a statement to the source that supports it
      names: [citation]
      exact: [co]
      numbered: [reference document, document, source]
      spelled: {"[REF]": start, "[/REF]": end, "[START_REF]": start, "[END_REF]": end}
    source:
      label: source
      span: the origin of a piece of information, such as a document's name
      weak: [source]
    evidence:
      label: evidence
      span: text taken from a source to support an answer
      names: [evidence, quote, quotation]
    relevance:
      label: relevance judgement
      alone: Gives the model's verdict on whether a passage is relevant or supports its answer.
      names: [relevant, irrelevant, supported, utility, contradictory]
    url:
      label: web address
      span: the address of a page that the text comes from or refers to
      names: [url]
    file:
      label: attached file
      span: the content of a file that was given to the model
      weak: [file, attachment]
    metadata:
      label: metadata
      span: facts about a document, as opposed to its content
      names: [meta, metadata, pdf meta]
      exact: [domain, date, author, topic, keyword, abstract, introduction, comment]
      nearby: [title]

  output structure:
    json:
      label: JSON
      span: output that a program will parse as JSON
      weak: [json]
    markdown:
      label: Markdown
      span: output that is meant to be rendered as Markdown
      weak: [markdown, md]
    html:
      label: HTML element
      span: a piece of web markup, kept as one token so that pages take fewer
      exact: [html, div, span, blockquote, strong, em, b, i, u, p, sub, sup, ul, ol, li, iframe, script,
        nav, hr, del, button, bold, italic, underline]
      numbered: [h]
      nearby: [code, image, footer, header, body, head, a, title, style, link, meta, form]
    format_constraint:
      label: format constraint
      alone: Comes before the name of the format that a message's content must follow.
      exact: [constrain, constraint, format, schema]
    summary:
      label: summary
      span: a condensed version of a longer text
      weak: [summary]
    entity:
      label: entity
      span: a named thing or slot value that is tagged in the text
      names: [entity]
      exact: [ent, e, subj, obj, triplet, relation, slot, intent]
    string_delimiter:
      label: string delimiter
      alone: Encloses a string value, so that quotes inside it need no escaping.
      exact: [escape]
    label:
      label: label
      span: a class or option that the model is to choose or predict
      exact: [label, class, option, choice, target]
    empty:
      label: empty value
      alone: Stands where a value is expected but there is none.
      exact: ["null", none, empty, nil]
