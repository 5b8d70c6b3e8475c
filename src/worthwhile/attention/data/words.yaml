# English words by their part in a question. Model-written.

# These say nothing about the subject.
grammar:
  a an the this that these those there here it its i me my mine we us our ours you your yours u ur
  he him his she her they them their am is are was were be been being do does did have has had
  having will would shall should can could may might must not no nor and or but so if then than as
  of to in into at by for from with without about around onto per via what which who whom whose when
  where why how whether any some each every either both such very too also just only really quite
  rather pretty please pls plz hey hi hello oh um well yes yeah thanks actually exactly roughly
  maybe perhaps one ones thing things stuff something someone somebody anyone anybody anywhere else
  other another own much many more most less few bit lot kind sort like until till while because
  though even json yaml yml toml txt csv md ini conf cfg eh btw mr mrs ms dr mate

# These could apply to any source, so they count for little.
common:
  now today tonight yesterday tomorrow morning afternoon evening night overnight nightly day daily
  week weekly weekend month monthly year hour hourly minute moment time lately recent recently
  latest last next new newest current currently present still yet already again since ago soon far
  early late later earlier before after during monday tuesday wednesday thursday friday saturday
  sunday up down on off out over under through back away ahead behind along left remaining enough
  low high full empty big small long short close near nearly almost good bad ok okay fine alright
  right wrong well better worse best all everything anything everyone everybody nothing same old
  first ready done doing go get come make take put keep give have look see know tell show check find
  let need want think say seem feel wonder happen start stop finish complete end begin work run use
  set turn switch leave hold stay sit stand wait move change update open free busy live active
  pending fail pass succeed break status state level number count total amount list info information
  detail result record report value figure data file summary overview rate progress quick quickly
  sure idea chance way two three four five ten half properly safe safely worry worried problem
  trouble try able plenty spare extra whole real actual situation deal remind confirm verify curious
  hope hit reach drop rise fix due arrive land clear miss available handle manage person folk guy
  mind hear word ask suppose expect round across actually bring send likely possible main usual
  normal expected behave act hang tick die stuck install inside indoors important interesting urgent
  serious major entire final particular definitely somewhere outstanding ongoing underway steady
  stable healthy smooth successful broken previous upcoming soonest earliest decent reasonable
  sufficient anymore overall altogether forget include contain exist remain appear become continue
  receive provide affect cause matter place side part happy dozen couple several single double
  quarter top bottom

# Forms that a stemmer cannot relate, and spellings that differ by country.
forms:
  paid=pay spent=spend sent=send ran=run wrote=write written=write rang=ring sold=sell bought=buy
  broke=break broken=break went=go gone=go came=come took=take taken=take got=get gotten=get
  made=make built=build held=hold lost=lose blew=blow blown=blow fell=fall fallen=fall caught=catch
  froze=freeze frozen=freeze slept=sleep ate=eat eaten=eat fed=feed drove=drive flew=fly said=say
  heard=hear saw=see seen=see woke=wake burnt=burn children=child people=person men=man women=woman
  mice=mouse licence=license centre=center cancelled=cancel labelled=label labelling=label
  cheque=check metre=meter litre=liter litres=liter backed=backup backing=backup u=you ur=your
  pls=please plz=please rn=now atm=now left=remain remaining=remain funding=fund gpus=gpu cpus=cpu
  skus=sku apis=api

# After a comma or a conjunction, one of these begins another question.
openers:
  what which who whose when where why how is are am was were do does did has have can could will
  should any anything anyone

conjunctions: and or plus but so

# Kinds of word. The examples show what each kind says about a question, so that a word counts even
# if no example has it.
kinds:
  now:
    now rn atm currently current still yet already again today tonight yesterday tomorrow overnight
    lately recent recently latest newest since left remaining anymore soon next last enough upcoming
    new status monday tuesday wednesday thursday friday saturday sunday morning afternoon evening
    week weekend month quarter update scheduled
  ours: we us our ours my mine
  you: you your yours yourself u ur
  condition:
    up down off ok okay fine alright done finished ready open closed shut locked full empty free
    busy low late due overdue live green red healthy broken stuck back online offline pending
    waiting running working passing failing failed enabled disabled through slow behind alive
    available active outstanding unread expired expire arrived approved confirmed booked paid sent
    delayed cleared processed received
  lookup: check verify confirm show list status track read view display
  making:
    write draft compose explain describe define translate rewrite rephrase proofread teach
    brainstorm invent design draw sing create generate implement refactor rename convert calculate
    solve compare summarise summarize edit spell pronounce imagine suppose pretend recommend suggest
  knowledge:
    mean means meaning definition difference versus synonym word phrase term idiom invented inventor
    discovered wrote painted sang founded directed origin originally history ancient century theory
    fact facts trivia famous world earth universe human humans people called
  advice:
    best better good way ways tips tip advice idea ideas steps instructions directions recipe guide
    tutorial method should normal typical typically usually generally average ideal reasonable wise
    rude possible instead ever always often
  leisure:
    joke jokes poem haiku limerick story essay riddle puzzle metaphor favourite favorite opinion fun
    funny love hate enjoy prefer believe dream feel think life

# Turns of phrase, as regular expressions between commas. The examples give each list its weight.
cues:
  timeless: |
    how (?:do|can|could|should|would|might) (?:i|you|one|people), how to,
    how (?:does|do) (?:\w+ ){1,5}work, (?:what|who) (?:is|are|was) an?, what (?:\w+ ){1,6}mean,
    stand for, meaning of, definition, difference between, pros and cons, versus, synonyms?,
    (?:best|good|better|right|easiest|fastest|proper|nice) (?:way|ways|practices?|approach|name),
    (?:a|some|any) (?:good|nice|decent|fun) (?!day|time|moment)\w+, the best, what makes, tips?,
    advice, ideas? (?:for|on|about), recommend\w*, suggest\w*, favou?rite, your opinion,
    your (?:views?|thoughts|take), what do you think (?:of|about), what causes,
    do you (?:ever|like|love|enjoy|prefer|believe|dream|feel), (?:you|anyone) ever (?!get|hear),
    would you rather, in general, generally, usually, typically, in theory, in history, history of,
    invent(?:ed|or), discovered, who (?:wrote|painted|sang|said|founded|directed),
    (?:in|of|the) (?:1[0-9]|20[01])\d\d, hypothetical\w*, imagine, suppose, pretend, what if,
    what would (?:happen|you), if (?:i|you|we) (?:had(?! to)|were|won|could), if (?:an?|\d+),
    riddle, puzzle, jokes?, poems?, haiku, limerick, (?:a|short|bedtime) story, recipes?, essay,
    metaphor, is it (?:normal|true|possible|bad|rude|healthy|better|wise|legal|worth),
    why (?:do|does) (?!my|our|the|it)\w+,
    (?:should|does|do|can|is|would) (?:an?|people|one) (?!lot|bit), never mind, not bother,
    no need to, do not (?:check|look|worry), forget (?:about|the), remind me to, what you think,
    do you think$, shall (?:we|i), (?:can|could|may) (?:we|i) (?:talk|chat|discuss|ask), always,
    a (?:word|name|term) for, originally, (?:phrase|word|term|name|idiom|saying) (?:\w+ ){1,3}from,
    would you (?:pick|choose|use|say), these days, nowadays, on average,
    (?:too|more|less) (?:formal|informal|harsh|wordy|rude),
    (?:this|that|my|the) (?:sentence|paragraph|wording|chapter|novel|argument|cv|resume|
    cover letter), should (?:i|we) (?:use|wear|name|call it|learn|read|choose|pick)\b(?! up),
    did i (?:mention|tell you), can you believe, did you (?:know|enjoy|like), ring a bell,
    work.life, train of thought, food for thought, pick your brain, (?:right|a|good) balance,
    how (?:is|are) (?:\w+ ){1,2}(?:made|formed|calculated|defined),
    why (?:is|are) (?!the|my|our|it|we|there|this|that|\w+ (?:so|still|not|down|\w+ing))\w+,
    any (?:fun )?plans, anything fun, is it (?:too |ever )?(?!safe|ok|okay|time|going|about)\w+ to,
    (?:do|would) you (?:want|wish|mind|make of), you want to, (?:go|went) over, by me again,
    how (?:long|often|much) (?:should|does an?), my (?:spelling|grammar|maths?|writing|english),
    is it just me, where were we, (?:more|less|better|worse) (?:\w+ )?than (?:ours|yours|mine),
    our lives, (?:are|were) you thinking,
    (?:what|where) should (?:i|we) (?:have|eat|cook|watch|get|say|go),
    ^should (?:i|we) (?:get|buy)(?! more| an?other), where did we get to, ^when (?:one|an?|you) \w+,
    time zone is, (?:run|walk|talk|take) me through, (?:does it|would it) (?:cost|take) to,
    steps (?:for|to), have you (?:ever )?(?:seen|watched|read|heard|tried) (?:the new|of|that),
    what \w+ should (?:i|you|an?), the (?:sun|moon|earth|universe|ocean|human \w+)$
  social: |
    how (?:are|have|were) (?:you|things with|we today), how (?:is|was) (?:it going|life|your),
    what is (?:up|new)$, your (?:day|weekend|mind|mood), ^(?:\w+ )?you up$, with you$,
    you (?:\w+ )?(?:ok|okay|alright|there|sure|well|awake|up for|free|busy|around|ready|happy|tired|
    bored), what are you up to, make sense, sounds? (?:good|right|ok|okay)
  work: |
    ^(?:(?:can|could|would|will) you |help me |let us )?(?:please |help me )?(?:write|draft|compose|
    explain|describe|define|translate|rewrite|rephrase|proofread|teach|brainstorm|invent|design|
    draw|sing|create|generate|implement|refactor|rename|add|make(?! sure)|come up|think of|name|
    convert|calculate|solve|compare|plan|edit|fix|tell me an?)

# The form of a sentence is the first of these that it matches, or else a bare phrase.
moods:
  question: |
    ^(?:(?:hey|hi|ok|okay|so|and|but|also|oh|well|btw|please|pls|now|just) )*(?:what|which|who|
    whose|when|where|why|how|is|are|am|was|were|do|does|did|has|have|can|could|will|would|should|
    must|may|any\w*), ^(?:at|on|in|for|by) (?:what|which|when|how)
  inquiry: |
    check, look (?:at|up|into), a look, see (?:if|whether|how|what), verify, confirm, find, show,
    pull up, make sure, (?:give|get|tell|read|update) me, ^(?:please )?(?:list|read), know,
    wonder\w*, curious, not sure, status, update on, what, when, how, whether, \w+ if,
    (?:need|want|like) (?:the|our|my|to see|to hear)
  statement: ^(?:i|we|you|he|she|it|they|that), is, are, was, were, am, has, had

# What a question asks for, and how a description promises it. A hyphen joins a phrase.
answers:
  time:
    when what-time what-day which-day what-date date deadline due schedule how-soon how-long times
  amount:
    how-much how-many how-big how-high amount total number count balance level size quantity cost
    price value owe owed
  place: where location whereabouts position address delivery tracking
  person: who whom whose
  reason: why reason how-come cause
  state: whether status progress if yet confirm verify
  list: which list items what-is-on read
  past:
    did was were last previous history past recent recently ago used spent taken took since been
    so-far already
  future:
    will next upcoming coming forecast expect expected planned remain remaining left available until
    soon again need needs should
