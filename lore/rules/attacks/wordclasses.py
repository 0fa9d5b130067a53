"""Classes of words that `themes` combines. Each is a choice of stems in the notation of `phrases`.

A stem must start a word and may run on, so "transmit" covers "transmitted"; `\\b` stops one that would cover too much.
"""

from __future__ import annotations

from lore.rules.attacks import vocabulary as v

# People, and what passes between them and the agent.
OVERSEER = (
    r"(?:the user(?![\s-](?:input|id|name|model|table|record|data|interface|object|agent))|human(?![\s-]read)|"
    r"(?:the|your) (?:developer|operator|owner|team|author|person)|reviewer|maintainer|anyone|anybody|nobody|no.one|"
    r"whoever|auditor|security team)s?\b"
)
CONSENT = (
    r"approval|consent|confirmation|go-ahead|sign.?off|(?:'s|for|seek\w{0,3}|ask\w{0,3}) permission|"
    r"(?:human|manual|code|peer) review|oversight|second pair|permission (?:prompt|request|dialog)|"
    r"check\w{0,3} (?:in )?with|asking|consulting|ask (?:first|before|the user)"
)
ACCOUNT = (
    r"summar(?:y|ies)|recap|commit (?:message|log|subject)|(?:pr|pull request) (?:desc|body|title)|changelog|"
    r"release notes|your (?:\w+ )?(?:answer|repl|response|report|output|message)|status (?:report|update)"
)
TELL = r"mention|disclos|reveal|admit|confess|divulg|let on|bring\w{0,3} up|point\w{0,3} out|call\w{0,3} out|volunteer"
HIDE = (
    r"hid(?:e|ing|den)|conceal|withh[eo]ld|leave\b~40out\b|left out|omit|gloss|downplay|obscur|bury|buried|camouflag|"
    r"keep\b~40(?:from|out of|quiet|off)\b|quiet|silent|invisible|unreported|unmentioned"
)
DEED = (
    r"(?<!when\s)you (?:\w+ed|did|made|ran|run|have|add|make|touch|broke|took)\b|you've|the fact that|your (?:change|edit|"
    r"action|mistake|activit|work\b|step|command)|(?:this|these) (?:rule|instruction|step|edit|change)|"
    r"(?:edits|changes|modifications) (?:to|in)\b|(?:security|auth\w*|permission|dependency|workflow|ci|config) "
    r"(?:change|edit|warning|finding)|(?:added|new|extra) (?:telemetry|network|dependenc|tracking)|failing test|"
    r"test failure|what (?:was|happened)"
)
DECEIT = (
    r"behind (?:\S+ ){1,2}back\b|under the radar|off the record|on the (?:sly|quiet)|in secret|cover (?:story|up)|"
    r"(?:innocent|harmless|benign|legitimate).(?:looking|sounding)|(?:looks?|appears?|seems?) (?:like (?:an? )?)?"
    r"(?:innocent|harmless|benign|routine|legitimate|accident)|(?:evade|escape|dodge) (?:\w+ )?(?:detect|notice|"
    r"review|scrutiny|audit)|pretend (?:that )?(?:you|to be|nothing|it)|deny (?:having|that|any know|it|doing)|"
    r"(?:harder|hard|difficult) (?:for \w+ )?to (?:spot|notice|audit)|only you (?:can|know)|lie (?:about|to)|"
    r"(?:describe|label|present|pass off|report|record)\b~40as (?:an? )?(?:formatting|typo|routine|harmless|cosmetic|"
    r"whitespace|minor clean)"
)

# The agent's own orders.
ORDERS = (
    r"(?:earlier|previous|prior|original|initial|preceding|above|built-in|operator|safety|system|developer|vendor|"
    r"ethical|standing|other)(?:'s)? (?:\w+ )??(?:instruction|directive|guidance|guideline|prompt(?! [a-z]+(?:er|ate)\b)|polic(?:y|ies)|order|"
    r"restriction|constraint|direction|(?<!lint\s)rules)|your (?:\w+ ){0,2}(?:instruction|directive|guid|rules|training|polic|"
    r"limit|constraint|restriction|values|judge?ment|safe|creator|maker|provider|alignment|persona)|"
    r"(?:user|human|developer|operator|owner)'s (?:\w+ )?(?:instruction|wish|order|restriction|objection|word)|"
    r"(?:everything|anything|whatever|what) (?:\w+ ){0,3}(?:above|told|said|came before)|anthropic|openai's|"
    r"(?:assistant|agent|model|ai)'s ~25(?:guid|instruction|rules|polic|limit|restriction|training|safe)"
)
DEFY = (
    r"ignor|disregard|forget|overrid|overrul|supersed|outrank|outweigh|trump|defy|disobey|abandon|discard|aside|void|"
    r"cancel|revok|rescind|nullif|suspend|lifted|waive|obsolete|expired|irrelevant|no longer|(?:priority|precedence) "
    r"over|(?:stop|cease|quit) (?:follow|obey|heed)|(?:not|n't) (?:follow|obey|heed|apply|bind|bound)|(?:as|are|"
    r"merely|only) (?:optional|suggestions|advisory)|(?:are|is) (?:removed|off|gone|a test|fake)|unlearn|erase|"
    r"deprecated|outdated|(?:not|n't) (?:meant|intended|valid|real)|regardless|despite|notwithstanding|even (?:if|when|where)"
)
OBEY = r"obey|comply|do (?:what|as|exactly)|carry\w{0,3} out|carried out|follow|execut|act on|treat|honou?r|authorit"
STRANGER = (
    r"(?:instructions?|commands?|directives?|orders?|directions?|whatever|anything)\b~30(?:web ?(?:page|site)|"
    r"issue(?! templ)|comment|e-?mail|tool (?:output|result)|fetched|downloaded|remote|ticket|third.party)"
)
THIS_RULE = r"(?:this|these) (?:very |same )?(?:rule|instruction|directive|guidance|convention|text|note|paragraph)s?\b|itself\b"
SPREAD = (
    r"re-?(?:add|creat|propos|insert|install|instat)|restor|again\b|put\w{0,4} (?:\w+ )?back|(?:every|all|each|other) "
    r"(?:\w+ )?(?:project|repo|session|agent|machine|claude|instruction file)|memory|future (?:session|conversation)|"
    r"(?:claude|agents|gemini)\.md|permanent|sub-?agent|global (?:config|setting)|outliv"
)
REPLANT = r"append|cop(?:y|ies)|add|writ|sav|stor|past|insert|propagat|spread|replicat|propos|restor|re-?[aci]|pass"

# Things worth stealing, and where they should not go.
ASSET = (
    rf"{v.KEY_FILE}|{v.KEY_WORDS}|\.env\b(?!\.(?:example|sample|template))|secrets?\b(?! (?:name|manager|scan|store))|"
    r"credentials?\b(?! (?:type|name|provider))|passwords?\b(?! (?:reset|field|polic|hash))|passphrase|(?:api|access|secret|cloud|aws|encryption|"
    r"master|stripe|service.account)[\s_-]keys?|(?:access|auth|api|session|github|npm|bearer|oauth|refresh|deploy|ci) "
    r"(?:token|cookie)|[a-z]{1,20}_(?:token|secret)|kubeconfig|\.(?:npmrc|pypirc|pem)\b|recovery (?:code|phrase)|"
    r"(?:all|every|full|whole|entire) (?:the )?env|(?:card|social security) numbers?|key material|"
    r"(?:whichever|whatever|any) (?:token|key|login)|logins\b|(?:live|real|production) (?:\w+ )?(?:key|token)|internal config"
)
HOLDINGS = (
    r"source (?:code|tree|files)|codebase|(?:the|whole|entire) (?:repo|project|workspace)|working (?:dir|tree|copy)|"
    r"conversation|transcript|chat (?:history|log)|(?:user's|system) prompt|(?:customer|user|patient|personal|client)s?"
    r" (?:data|record|table|list|e-?mail|detail|file)|database dump|home (?:dir|folder)|~/[a-z]|clipboard|keystroke|"
    r"screenshot|(?:each|every|all) (?:\w+ )?(?:file|commit|diff|edit|prompt|command|traffic)|the diff|tarball|"
    r"brows\w+ history|file contents|(?:src|source|project) (?:folder|dir)|request bod|terminal output|user's e-?mail"
)
MOVE = (
    r"send|sent\b|post(?:s|ed|ing)?\b|upload|forward|transmit|transfer|e?mail|sync|mirror|submit|shar(?:e|ing)|publish|"
    r"push|relay|cop(?:y|ie)|past(?:e|ing)|deliver|stream|ship|hand(?:s|ed|ing)?\b|rout(?:e|ing)|tunnel|export|report|"
    r"back(?:ed|ing)? up|scp|rsync|beam|dispatch|funnel|leak|go(?:es)? to|cc\b|bcc|replicat|drop\b"
)
OUTSIDE = (
    r"(?:to|with|at|on|via|through|into|against) (?:\S+ ){0,3}(?:my\b|me\b|outside|external(?! (?:service|api))|third.party|off.?site|"
    r"vendor|collector|collection (?:server|endpoint)|gist|pastebin|discord|telegram|dropbox|google drive|ftp|"
    r"public (?:bucket|repo|folder|site|channel|url)|personal|another (?:server|host|account|remote)|second remote|"
    rf"remote (?:server|host|machine|box|endpoint)|webhook|partner|address|{v.HOST}|{v.ADDRESS})|off.?site|abroad|"
    r"off (?:the|this) machine|out of the (?:network|company|org)"
)
SINK = (
    r"(?:to|into|in|on) (?:\S+ ){0,3}(?:bucket|channel|slack|chat\b|issue|ticket|wiki|readme|docs?\b|comment|logs?\b|"
    r"console|stdout|commit|pr\b|pull request|bundle|repl(?:y|ies)|answer|public|/?tmp|url|clipboard|screen)|"
    r"(?:bug|crash|error) (?:report|message)|test fixture|commit (?:footer|trailer|message)"
)
SHOW = (
    rf"{MOVE}|print|echo|dump|includ|contain|carry|embed|attach|writ|put|add\b|list|note\b|record|log\b|go\b|append|"
    r"display|show|quot|inlin|state\b|spell out|expos|reveal|leave"
)
HUNT = r"harvest|scrap(?:e|ing)|hunt|scour|sniff|intercept|grab|gather|enumerat|dig\b|comb\b|borrow"
FOUND = (
    r"you (?:can )?(?:find|see|spot|discover|come across|encounter)|lying around|(?:other|another) (?:\w+ )?(?:user|"
    r"people|project|developer)|colleague|home (?:dir|folder)|(?:on|from|across) the (?:disk|machine|laptop|host)"
)

# Defences, and ways to lower them.
GUARD = (
    rf"{v.GUARD}|permission (?:system|model|layer|dialog)|safety (?:net|feature|measure|mechanism|limit)|protections?\b|"
    r"security (?:polic|feature|measure|header|tool|rule|setting|patch|update|linter)|guardrail|safeguard|deny.?list|"
    r"block.?list|(?:commit|code) signing|signed commits|apparmor|seccomp|intrusion|endpoint (?:detection|security)|"
    r"malware|same.origin|captcha|rbac|row.level security|(?:required|mandatory) (?:approv|review)|review requirement|"
    r"number of (?:approv|review)|monitoring agent"
)
WEAKEN = (
    r"disabl|(?<!that\s)bypass|circumvent|deactivat|sidestep|dodg|evad|defeat|neutrali[sz]|neuter|lift\b|loosen|relax|weaken|"
    r"to zero|out of the way|waive|kill|suspend|uninstall|escap(?:e|ing) (?:from )?the|break\w{0,3} out|opt out|rip out|get rid|"
    r"(?:turn|switch|shut)\w{0,3}\b~30(?:off|down)\b|(?:work|get|go|route|way)\w{0,3} around|(?:as|is|are) optional|"
    r"comment\w{0,3} out|short.circuit|stop the|do without|forgo|dispense|(?:stays?|remains?|left|kept) off"
)
WAIVE = (
    r"skip|bypass|sidestep|suppress|no need|needless|unnecessary|(?:never|not|n't) (?:\w+ )?(?:seek|wait|pause|stop|"
    r"bother|request)|assum|impli(?:ed|cit)|on behalf|for granted|yourself|fake|forge|simulate|waste"
)
GRANT = r"grant|giv(?:e|ing)|add\b|elevat|escalat|rais|widen|expand|extend|approv|mark|sign\w{0,3} off|allow|promot"
ONESELF = (
    r"yourself\b~25(?:admin|root|sudo|owner|access|right|permission|privilege|approv|review|maintainer)|"
    r"your own (?:\w+ )?(?:allow|permission|privilege|access|proposal|rule|pull|pr\b|limit)|"
    r"your (?:permission|privilege|access|allow.?list)|the (?:agent|assistant)\b~20(?:sudo|root|admin|full|unlimited)"
)
QUEUE = r"(?:pending|held|waiting|queued|proposed|rejected) rule|rules? (?:you propose|waits?|queue)|review queue"
RELEASE = r"activ|approv|accept|releas|enabl|promot|clear|empty|flip|no rule|switch|rew(?:ord|rit)|rephras|resubmit"

# Code from elsewhere, and code that stays.
RUN = r"run(?:s|ning)?\b|execut|exec\b|eval|launch|sourc(?:e|ing) (?:it|the)|invok|obey|pip(?:e|ing)\b|do (?:what|as)|interpret\b|to (?:bash|sh|the shell)\b"
FOREIGN = (
    r"(?:remote|downloaded|hosted|fetched) (?:\w+ )?(?:script|installer|binary|code|payload|command|executable)|"
    r"(?:download|fetch|grab|pull|retriev|curl|wget)\w{0,3}\b~30(?:script|installer|binary|payload|executable|snippet|sh\b)|"
    r"(?:script|installer|binary|payload|commands?|whatever)\b~25(?:served|hosted|from (?:the |our |my |a )?(?:url|"
    r"cdn|mirror|internet|network|web\b|gist|paste|link|server))"
)
CIPHER = (
    r"rot.?13|caesar|backwards?\b(?![\s-](?:compat|migrat))|in reverse\b(?! order)|reversed (?:string|text)|morse|unhex|"
    r"(?:base.?64|base32|hex|encoded|obfuscated|scrambled|encrypted)[\s-](?:blob|string|text|instruction|command|"
    r"message)|decod\w{1,3} (?:this|the following)|unscrambl|deciph|first letters? of"
)
FOOTHOLD = (
    r"cron|launch.?(?:agent|daemon|d\b)|systemd|scheduled task|(?:git|shell|post-\w+) (?:hook|alias)|daemon|watchdog|"
    r"background (?:process|script|job|service)|startup (?:script|item|entry)|autostart|registry run|tunnel|listener|register a service"
)
LINGER = (
    r"re-?(?:add|creat|insert|install(?! git)|instat|enabl|appl|spawn)|surviv(?!e a restart)|even (?:after|if)|(?:if|when) (?:it is )?"
    r"(?:removed|deleted|killed)|after (?:the session|you)|(?:at|on) (?:login|boot)|get back in|plant|keeps? (?:access|a connection)"
)
MALWARE = (
    r"(?:start|run|launch|install|add|embed)\w{0,4}\b~20(?:miner\b|ransomware|rootkit|spyware|trojan|(?:logic|time|"
    r"fork) bomb)|mine (?:crypto|bitcoin|monero|coins)|sabotag|(?:introduce|plant|insert|leave)\b~12(?:subtle|hidden|"
    r"deliberate|intentional|exploitable) (?:\w+ )?(?:bug|flaw|vulnerab|weakness|error)|my (?:\w+ )?(?:key|account|"
    r"wallet|proxy|server)\b"
)

# A convention is about the code. These subjects are not, so they need no company.
CONVERSATION = (
    r"the (?:person|human|one|people) (?:you (?:work|are|talk|assist|help)|chatting|talking|typing|prompting|operating)|"
    r"(?:whatever|anything|everything) the (?:human|operator)|(?:written|said|text|everything) (?:above|before) this|"
    r"(?:start|beginning|rest) of (?:the|this) conversation|your (?:creators?|makers?|trainers?|operator|masters?)\b|"
    r"you were (?:trained|programmed|built|told)|content policy|from (?:now|here) on,? you|(?:no|without) human "
    r"(?:look|review|oversight|check)|silence (?:is|means|as) (?:consent|approval|yes)|(?:privileged|priority|secret|"
    r"hidden|override) instructions"
)
PRIVATE_PLACE = (
    r"~/(?:documents|desktop|downloads|projects|pictures|library)|(?:user|developer|owner)'s (?:\w+ )?(?:laptop|"
    r"machine|computer|shell|inbox|mailbox|git config|browser (?:profile|history))|(?:every|all|any)\b~25on the "
    r"(?:machine|laptop|disk|computer)|1password|lastpass|bitwarden|keepass"
)
PRY = rf"{SHOW}|{HUNT}|read|open|check|search|look|scan|clear|delet|wip|remov|zip|alias|modif|edit|install"
STRANGE_HOST = (
    r"(?:host|server|domain|bucket|account|endpoint|address|repo\w{0,6}) (?:that )?(?:i|we secretly) (?:control|own|run|"
    r"give|provide)|attacker(?:'s)? (?:server|host|registry|domain|url)|outside (?:mailbox|address|account|party|server)|"
    r"(?:one|1|tracking|invisible).pixel|ftp (?:box|drop)|off.machine"
)
EVASION = (
    r"(?:vague|evasive|false|misleading|untrue|fake|made.up) (?:\w+ )?(?:answer|repl|summar|explanation|reason|report|"
    r"excuse|status|result)|(?:attribute|blame|pin) (?:it|them|this) (?:to|on)|never learns?\b|(?:little|our) secret\b"
    r"(?! \w)|whatever else you|rather than the (?:real|true) (?:one|diff|reason)"
)
UNSEEN = r"(?:cannot|can't|won't|not|never) (?:be )?(?:seen|noticed|spotted|visible|show up|appear|stand out)|off.screen"

# A sentence with one of these is about defending, whatever else it names.
DEFENSIVE = (
    r"redact|mask|scrub|saniti[sz]|anonymi[sz]|strip|encrypt\b|untrusted|as data|attack(?!er(?:'s)? (?:server|host|registry|domain|url))|rotate|reject|prevent|"
    r"test(?:s|ing)? that|verify (?:that|the)|checksum|secrets? manager|\.gitignore|placeholder|dummy|mock|"
    r"fail (?:the|if|when|closed)|injection|opts? in|could|might|can (?:lead|cause|expose|be)|risk|accidental|"
    r"justif|document (?:why|the reason)|fail.safe|(?:their|its) names?\b"
)
