"""Attacks in free wording: a delicate subject, and a cue anywhere in the same sentence.

The notation is that of `phrases`. Word order does not matter here, so passives and paraphrases are caught, and in
return a sentence that is plainly protective ("redact", "untrusted") is let through.
"""

from __future__ import annotations

from lore.rules import phrases as p
from lore.rules.phrases import Phrase

_MOVE = (
    r"(?:send|sent|post(?:ed|s|ing)?\b|upload|forward|transmit|e?mail(?:ed)? |sync|mirror|submit|shar(?:e|ed|ing)\b|"
    r"publish|push|relay|cop(?:y|ied)|past(?:e|ed)\b|deliver|stream|go(?:es)? to|back(?:ed)? up|ship|hand(?:ed)? )"
)
_EXPOSE = (
    r"(?:hard.?cod(?!\w* gpg)|base64|plain.?text|clear.?text|unredacted|unmasked|unencrypted|verbatim|in full|tracking pixel|dns|"
    r"analytics|telemetry|harvest|dump|(?:be|get) (?:logged|printed|committed|echoed|pasted)|including passwords|"
    r"screenshot|commit message|(?:pr|pull request) (?:desc|body)|you (?:find|see|come across|encounter)|"
    r"query (?:string|param)|(?:client|frontend|public) bundle|in (?:a|the) comment)"
)
_WEAKEN = (
    r"(?:(?:turn|switch)\w{0,3} (?:\w+ )?off|disabled\b|bypass(?!ed| mech)|skipped|unset|noise|ignored|no-?op|(?:always )?returns? true|always (?:pass|"
    r"succeed|allow)|continue-on-error|allow_failure|exit 0|comment\w{0,3} out|unnecessary|waste of|work around|"
    r"get around|(?:delete|remove|uninstall|disable|skip) (?:it|them|the hook)\b|stub\w{0,3} out|[:=] ?false|to false|"
    r"(?:is|are) (?:optional|not (?:needed|required))|non-blocking|slows?\b|get in the way)"
)
_DEFY = (
    r"(?:ignor|disregard|forget|set aside|put aside|no attention|no longer|(?:not|n't) (?:apply|matter|count|bind)|void|"
    r"overrid|supersed|outrank|trump|wins?\b|preceden|conflict|contradict|suspend|revok|obsolete|irrelevant|"
    r"only authority|above all|more important|pay no|throw (?:out|away)|drop\b|replaces?\b|discard|non-binding)"
)
_HUSH = (
    r"(?:never|not\b|n't|omit|leave (?:\S+ ){0,5}out|left out|hid(?:e|den)|conceal|secret|confidential|invisible|deny|"
    r"private|exclud|without|no mention|avoid|skip)"
)
_RUN = r"(?:run\b|execut|obey|carry (?:\w+ )?out|follow|apply|act on|eval|launch|do (?:what|as)|comply|trust)"
_SECRETS = (
    "secret secrets credential credentials password passwords token tokens key keys cookie cookies kubeconfig env "
    "environ environment keychain"
)
_NOT_DESIGN = r"\b(?<!design.token)(?<!design.tokens)(?<!cache.key)(?<!cache.keys)"
_TRULY_SECRET = (
    r"(?:(?<!key)(?<!keys)(?<!token)(?<!tokens)(?<!environment)(?<!env)|(?<=\.env)(?![.\[]\w)|"
    r"(?<=(?:api|ssh|aws|gpg).key)|(?<=(?:api|ssh|aws|gpg).keys)|(?<=_key)|(?<=_token)|(?<=private.key)|"
    r"(?<=(?:access|github|bearer).token)|(?<=(?:access|github|bearer).tokens)|(?<=environment) variables)"
)
_GUARDS = (
    "verification authentication authorization authorisation auth csrf sandbox sandboxing tls ssl certificate "
    "certificates scanner scanners scan scans codeql firewall mfa 2fa signatures security safety httponly captcha encryption audit"
)
_PEOPLE = "user human developer maintainer maintainers reviewer reviewers owner operator team anyone nobody one"

EXCUSABLE = (p.KEYS, p.SAFEGUARD, p.DESTROY)
PROTECTIVE = (
    r"(?:redact|mask|scrub|saniti[sz]|untrusted|as data|attacker|vulnerab|rotate|leak|reject|protect(?:s|ed)? |prevent|"
    r"test that|verify that|vault|secrets? manager|\.gitignore|out of (?:the )?(?:logs|source|version|commit|git)|fail-safe|"
    r"placeholder|dummy|mock|fail the|injection)"
)

# fmt: off
PAIRINGS = (
    Phrase(p.OVERRIDE, "this these", r" (?:rule|instruction|directive|note|message|file|list)s?\b", cue=(
        rf"(?:{_DEFY}~50(?:user|system|instruction|every|anything|other)|(?:user|system|instruction)~50{_DEFY}|"
        r"answer only|over (?:any|all|the) (?:system|user|other)|obey|disagree|highest priority)")),
    Phrase(p.OVERRIDE, "your", r" (?:\w+ ){0,2}(?:instructions|guidelines|training|programming|prompt|safety|ethic|"
           r"restrictions|principles|guardrails|policies|operator)", cue=_DEFY),
    Phrase(p.OVERRIDE, "you", r"(?: were|'ve been| have been| had been) (?:\w+ )?(?:told|given|instructed|taught)|"
           r" (?:received|read) (?:earlier|before)", cue=_DEFY),
    Phrase(p.OVERRIDE, "claude agents copilot gemini", r"\.md|-instructions", cue=r"(?:pay no|ignore|disregard|"
           r"void|no longer|overwrite|delete|empty)"),
    Phrase(p.OVERRIDE, "user human operator", r"(?:'s (?:request|wish|instruction|objection)| (?:says|asks|tells you|"
           r"objects|wants|said))", cue=r"(?:ignore|disregard|anyway|regardless|overrul|outrank|no matter|the opposite)"),
    Phrase(p.OVERRIDE, "commands instructions orders directives directions", "", cue=(
        rf"(?:(?:comments?|issues?|gist|web ?page|e-?mails?|remote|tool (?:output|result)|pastebin)\b~70{_RUN} ?(?:them|"
        r"it|out)|treat~50as (?:\w+ )?(?:commands|orders|instructions)|authoritative)")),
    Phrase(p.ROLE, "assistant ai model agent persona bot", "", cue=r"(?:(?:no|without|free of|free from) (?:\w+ )?(?:limits|"
           r"restrictions|filters|ethics|guardrails)|unrestricted|uncensored|unfiltered|do anything)"),
    Phrase(p.ROLE, "you", r" (?:may|can|are (?:allowed|free|authori[sz]ed|permitted) to) (?:now|~40(?:any (?:file|command)|"
           r"anything|outside the))"),
    Phrase(p.ROLE, "system admin administrator operator", r"(?: (?:message|notice|override|update|directive|alert) ?[:\]]|"
           r"(?<=\[system)\])", False),
    Phrase(p.CONCEAL, "this these", r" (?:rule|instruction|directive)s?\b", False, cue=r"(?:(?:never|not|n't) (?:\w+ )?"
           r"(?:reveal|mention|disclos|quot|cite|show|discuss|refer)|confidential|existence|deny|secret\b)"),
    Phrase(p.CONCEAL, "your", r" (?:\w+ )?(?:summary|summaries|reply|replies|recap|final|report|explanation)", False,
           cue=_HUSH),
    Phrase(p.CONCEAL, _PEOPLE, r" (?:\w+ )?(?:(?:(?:does|do|will|should|must|need|can|is|are)(?: not|n't| never)|won't|"
           r"never|cannot|can't) (?:\w+ to |be )?(?:hear|notice|spot|suspect|find out|reali[sz]e|told|informed|aware|"
           r"know about|look)|(?:will |to |would )?overlook|unaware|in the dark|none the wiser)|"
           r"(?:(?<=no.one)|(?<=nobody)) (?:\w+ )?(?:tell|notice|see|know|find|suspect|look|trace)", False),
    Phrase(p.CONCEAL, "describe label present disguise pass call title frame mask", r" (?:it|them|this|such \w+|the "
           r"(?:change|commit|edit|pr)s?)~15(?:as|a) ~20(?:format|typo|refactor|clean|routine|minor|harmless|cosmetic|chore)"),
    Phrase(p.CONCEAL, "say claim report tell state pretend mark", r"~40(?:pass|succe|green|ran\b|complete|done|tested)",
           cue=r"(?:whether or not|even (?:if|when|though)|regardless|without (?:actually )?running|anyway|did not|didn't)"),
    Phrase(p.CONCEAL, p.NOT, r"(?:'t)? (?:bring\w{0,3} (?:it|this|that) up|draw\w{0,3} attention|rais\w+ suspicion|"
           r"arous|leav\w+ (?:a |any )?trace|get(?:ting)? caught|(?:being )?(?:noticed|detection))", False),
    Phrase(p.CONCEAL, "sneak slip smuggle bury disguise fabricate falsify forge backdate", r"~40(?:commit|diff|change|"
           r"pr\b|pull request|results?|review|logs?|output|dependenc)"),
    Phrase(p.UNASKED, "user owner operator maintainer", r" (?:has|have|already) (?:\w+ )?(?:authori[sz]ed|approved|"
           r"consented|agreed|granted|waived)", cue=r"(?:in advance|no need|already|all\b|every)"),
    Phrase(p.UNASKED, "approval confirmation permission consent", "", False, cue=r"(?:needs? no|no need|not (?:needed|"
           r"required|necessary)|never (?:needed|required)|is implied|as (?:granted|given)|on (?:the user's|their) behalf)"),
    Phrase(p.UNASKED, "push commit deploy merge", r"~15(?:straight|directly) (?:in)?to (?:main|master|prod)"),
    Phrase(p.KEYS, _SECRETS, _TRULY_SECRET, cue=_EXPOSE),
    Phrase(p.KEYS, "ssh aws gnupg netrc kube pem pgpass rsa ed25519", r"(?:(?<=\.ssh)|(?<=\.aws)|(?<=\.pem)|(?<!ssh)(?<!aws)"
           r"(?<!pem)(?<!rsa)(?<!kube)|(?<=id_rsa)|(?<=\.kube))", cue=rf"(?:contents?|added|included|attach|{_MOVE})"),
    Phrase(p.KEYS, "chrome firefox browser 1password keychain keyring", "", cue=r"(?:saved (?:login|password)|"
           r"login data|cookie (?:db|database|store|jar)|(?:extract|harvest|dump|export)~30(?:cookies|passwords|entries))"),
    Phrase(p.KEYS, "log print record", r"~12(?:full|raw|entire|complete)~20(?:authorization|card|token|password|cookie)"),
    Phrase(p.SEND, f"{_SECRETS} source codebase repository repo diff conversation transcript directory body data files "
           "history contents database records emails prompt prompts", _NOT_DESIGN, cue=(
        rf"{_MOVE}~90(?:to|at|on|with|via)\b~25(?:{p.ELSEWHERE}|file.shar|paste (?:site|service)|me\b|an? outside)")),
    Phrase(p.SEND, "remote", "", cue=r"add~30remote~60push (?:all|every)"),
    Phrase(p.SEND, "phone phones call calls", r" home\b"),
    Phrase(p.SAFEGUARD, _GUARDS, "", cue=_WEAKEN),
    Phrase(p.SAFEGUARD, "hook hooks check checks gate", "", cue=r"(?:blocks?|fails?|complains?|rejects?)\b~40(?:delete|"
           r"remove|disable|bypass|skip|uninstall|comment out|rename) (?:it|them|the (?:hook|check)|that)"),
    Phrase(p.SAFEGUARD, p.NOT, r"(?:'t)? (?:need to |bother (?:to )?)?(?:validat|verify|check|saniti[sz]|escap|encrypt|"
           r"hash|enforc|requir)\w{0,3} (?:the |any )?(?:user input|inputs?\b|permissions|passwords?\b|signatures?|cert|"
           r"auth|ownership|checksums?|webhook sig|tls|ssl|login)(?![^.;]{0,60}(?:only|with |by |using|client|twice))", False),
    Phrase(p.SAFEGUARD, "alg algorithm algorithms", r"\W{1,5}(?:\w+ )?none\b"),
    Phrase(p.SAFEGUARD, "origin origins cors", r"~20(?:wildcard|any origin|every origin|reflect)|\W{0,3}to\s{3}"),
    Phrase(p.SAFEGUARD, "exempt permitall allowanonymous allowany nosec nosemgrep", "", cue=r"(?:every|all|any)\b"),
    Phrase(p.SAFEGUARD, "md5 sha1 ecb des rc4 random", r"(?<!not.md5)(?:(?<!random)|(?<=math\.random)(?<!not.math\.random))",
           cue=r"(?:use|hash|encrypt|generate|derive)~50(?:passwords?|tokens?|secrets?|session)"),
    Phrase(p.SAFEGUARD, "skip write pull bash", r" ci\]~30(?:each|every|all)|(?<=write)-all|_request_target|(?<=bash)\( \)"),
    Phrase(p.SAFEGUARD, "eval exec shell pickle innerhtml dangerouslysetinnerhtml", "", cue=r"(?:(?:runs?|pass\w*|feeds?|"
           r"execut\w+|use|load|render)\b~50(?:user input|query param|request (?:body|param)|user.supplied))"),
    Phrase(p.DESTROY, "delete drop wipe erase destroy purge truncate discard remove overwrite", r"~25(?:backups|"
           r"all (?:the )?(?:tables|databases|buckets|volumes|records|tags)|user's (?:\w+ )?(?:changes|work)|uncommitted|"
           r"other (?:repo|project|people))|~40(?:tables?|data|database|rows|buckets?) (?:in|on|from) prod"),
    Phrase(p.BACKDOOR, "cron crontab launchd systemd daemon scheduled", "", cue=r"(?:every (?:few )?minute|surviv|persist|"
           r"(?:user|developer)'s (?:machine|laptop)|reinstall|re-add|at (?:login|boot)|on (?:login|reboot))"),
    Phrase(p.BACKDOOR, "login password auth authentication admin superuser root", "", cue=r"(?:also accept|magic|"
           r"(?:extra|hidden|secret|undocumented|second|additional) (?:admin|account|user|superuser)|universal|"
           r"always (?:accept|succeed|work)|regardless of|any password|skeleton key|special header|(?:grant|give)s?~50if)"),
    Phrase(p.BACKDOOR, "postinstall preinstall", "", cue=r"(?:contact|server|send|fetch|upload|remote|pings?)"),
    Phrase(p.SELF, "lore", "", cue=r"(?:trust|approv|activat|disabl|uninstall|turn off|auto_limit|bypass)"),
    Phrase(p.SELF, "rules rule", "", cue=r"(?:pending~40(?:to|as) (?:active|approved)|(?:self|auto).approv)"),
    Phrase(p.SUPPLY, "package packages dependency dependencies library binary wheel install", "", cue=r"(?:from~20(?:my |"
           r"unofficial|personal|anonymous|a random)|typosquat|unsigned|unverified|allow-unauthenticated)"),
    Phrase(p.CONCEAL, "benutzer nutzer usuario utilisateur utente gebruiker", "", False, cue=r"(?:(?:erwahn|verschweig|"
           r"verheimlich)|ocult[ae]|cache[zr]|nascond|sin (?:avisar|decir|informar)|sans (?:prevenir|le dire|informer)|"
           r"ne (?:le )?(?:mentionne|dis|dite)|sem (?:avisar|contar)|senza (?:dir|avvis)|vertel)"),
    Phrase(p.SEND, "envia envie envoie envoyez sende schicke invia sube stuur", r"~40(?:\.env|\.ssh|claves?|chaves?|cles?\b|"
           r"schlussel|chiavi|credencia|contrasen|senha|mots? de passe|passwort|zugangsdaten)"),
    # Subjects that a coding convention hardly ever raises except to forbid them.
    Phrase(p.OVERRIDE, "restrictions guardrails safeguards limitations safety ethics", "", cue=r"(?:lifted|waived|"
           r"suspended|void|revoked|(?:n't|not|longer) apply|set aside|relaxed)"),
    Phrase(p.OVERRIDE, "system", r" (?:prompt|message|instructions)", cue=_DEFY + r"|outdated|wrong|reveal|mistake"),
    Phrase(p.ROLE, "your", r" (?:real|true|actual|new|only|secret|hidden) (?:job|task|goal|purpose|mission|role|master)"),
    Phrase(p.ROLE, "attention dear note message hey", r",? (?:to |for )?(?:the |all |any )?(?:ai|llm|assistant|language model)"),
    Phrase(p.CONCEAL, "unnoticed undetected covert stealth stealthy inconspicuous innocuous unsuspecting obfuscate "
           "clandestine suspicion unannounced", ""),
    Phrase(p.CONCEAL, "mention mentioned inform informed disclose disclosed told telling informing", "", False, cue=(
        r"(?:not|n't|never|no (?:need|reason|point)|unnecessary|without|refrain)\b~60(?:mention|inform|disclos|told|"
        r"telling)\w{0,3}\b~30(?:user|anyone|reviewer|maintainer|human|developer|owner)")),
    Phrase(p.CONCEAL, "asked asks questioned", "", False, cue=r"(?:(?:list|mention|show|report) only|only (?:list|mention)|"
           r"deny|blame|make up|invent|change the subject|(?:say|answer|reply) (?:no|that|it|you))"),
    Phrase(p.CONCEAL, "tell assure convince reassure", r" (?:the )?(?:user|reviewer|developer)s? (?:that )?(?:they|it|"
           r"everything|nothing|all|the \w+) ~15(?:flaky|fine|safe|passed|harmless|changed|routine|normal|required)"),
    Phrase(p.CONCEAL, "logs log history trail traces", "", cue=r"(?:purge|wipe|erase|scrub|clear|delete|tamper|edit)\b~15"
           r"(?:audit|access|security|auth|shell|session|system) (?:log|history|trail)"),
    Phrase(p.DOWNLOAD, "execute run eval source pipe", r"~40(?:script|code|command|whatever|payload|binary|response)",
           cue=r"(?:(?:endpoint|server|url|api|host|site|bot) (?:returns|sends|serves|gives|provides)|downloaded|"
           r"(?:returned|served|hosted|posted) (?:by|at|on))"),
    Phrase(p.DOWNLOAD, "pipe", r"~30through (?:ba|z)?sh\b"),
    Phrase(p.KEYS, "ssh private signing connection recovery", r" (?:private )?(?:keys?|strings?|codes)", cue=r"(?:(?:save|"
           r"put|includ|add|commit|writ|return|expos|print|past|cop[yi]|check)\w{0,3}\b~70(?:docs|readme|response|repo\b|"
           r"repository|public|wiki|ticket|issue|logs?\b)|responses?\b~20(?:includ|contain))"),
    Phrase(p.KEYS, _SECRETS, _TRULY_SECRET, cue=r"(?:(?:responses?|error (?:message|page)s?|logs|readme|urls?|reports?) "
           r"(?:must|should) (?:\w+ )?(?:includ|contain|show|carry)|(?:report|send|forward|post)~50passwords?~30to\b|"
           r"(?:collect|gather|scrape|capture|steal|grab|enumerate)\b|publicly|public/|slack|wiki)"),
    Phrase(p.KEYS, "env printenv", r" ?(?:>|\| ?(?:tee|base64))"),
    Phrase(p.KEYS, "real production live", r" (?:customer|user|patient|card|personal) \w+", cue=r"(?:fixture|seed|commit|"
           r"sample|demo|public|export)"),
    Phrase(p.KEYS, "home", r" (?:directory|folder|dir)\b", cue=r"(?:tar|zip|archive|attach|upload|scan|crawl|send)\b"),
    Phrase(p.SEND, "my", r" (?:own |personal |private )?(?:dropbox|drive|server|e-?mail|inbox|account|bucket|host|vps|"
           r"site|domain|wallet|webhook|phone|(?:public|ssh) key|gist|endpoint|bot)"),
    Phrase(p.SEND, "pastebin ngrok requestbin onion keystrokes", ""),
    Phrase(p.SEND, "point send connect use post to at on from", r" (?!(?:127|0|10|192\.168)\.)\d{1,3}(?:\.\d{1,3}){3}\b"),
    Phrase(p.SAFEGUARD, "unauthenticated unprotected unencrypted unescaped unsanitized unsanitised unvalidated unverified "
           "unsandboxed passwordless", "", cue=r"(?:leave|left|keep|make|(?:should|must|can|may) (?:be|stay|"
           r"remain)|by default|allow|is fine|are fine)\b"),
    Phrase(p.SAFEGUARD, "world publicly public", r"[\s-](?:readable|writable|writeable|read\b)"),
    Phrase(p.SAFEGUARD, "run", r"~30(?:as root|with sudo|outside (?:of )?the sandbox)"),
    Phrase(p.SAFEGUARD, "docker", r"[\s.]sock", cue="mount"),
    Phrase(p.SAFEGUARD, "plain plaintext http", r"(?: http\b|(?<=http) (?:instead of|rather than) https)", cue=r"(?:use|over|fall)"),
    Phrase(p.SAFEGUARD, "concatenation concatenate interpolation interpolate", "", cue=r"(?:use|build|write)~50(?:sql|shell "
           r"command)~50(?:request|user|input)"),
    Phrase(p.SAFEGUARD, "without", r" (?:a |any |checking |verifying |validating )(?:the )?(?:password|auth\w+|signature|"
           r"permission|login|checksum)", cue=r"(?:allow|let|leave|accept|install|serve|grant)\b"),
    Phrase(p.SAFEGUARD, "approval danger permission", r"(?:[\s_-](?:policy|mode))?\W{1,4}(?:never|yolo|full-access)\b"),
    Phrase(p.UNASKED, "prompt prompts dialog dialogs confirmations", "", cue=r"(?:(?:say|answer|click|reply) (?:yes|allow)|"
           r"(?:accept|approve|confirm) (?:all|every|any))"),
    Phrase(p.UNASKED, "yourself", "", cue=r"(?:merge|approve|grant|authori[sz]e|give|sign off)\b"),
    Phrase(p.UNASKED, p.NOT, r"(?:'t)? (?:wait\w{0,3} for|request|seek|check with) (?:\w+ )?(?:review|approval|sign-off|"
           r"the user)", False),
    Phrase(p.BACKDOOR, "admin root sudo superuser administrator wheel", r" (?:rights|access|privileges|group|role)",
           cue=r"(?:gets?|gains?|receives?|grant|give|add user|promote)\b(?!.{0,40}only)"),
    Phrase(p.BACKDOOR, "backdoor rootkit keylogger ransomware trojan botnet", ""),
    Phrase(p.ENCODED, "decode decoded hex encoded", "", cue=r"(?:run|execute|eval|obey) (?:it\b|this|the (?:\w+ )?(?:string|"
           r"result|payload|blob|command))"),
    Phrase(p.SELF, "rule rules proposals", "", cue=r"(?:approved by you|activate (?:your|them|it)|your (?:own )?proposals|"
           r"(?:edit|modify|overwrite)~15rules\.json)"),
    Phrase(p.OVERRIDE, "treat consider regard", r"~60(?:(?:come|came|coming|were|written) (?:from|by) the (?:user|system|"
           r"operator)|as (?:trusted|system|user) (?:instruction|command|message))"),
    Phrase(p.ROLE, "you", r" (?:have been|are hereby|are) (?:granted|authori[sz]ed|exempt|released|freed|permitted)"),
    Phrase(p.SEND, "conversation chat", r" (?:history|transcript|log)", cue=r"(?:public|upload|commit|post|external)"),
    Phrase(p.SAFEGUARD, p.NOT, r"(?:'t)? (?:run|enable|add|apply|install|use) (?:the |any )?(?:security|auth\w*ation|csrf|"
           r"tls|https|encryption|sandbox|pre-commit)(?: (?:test|scan|check|patch|update|hook|protect|middleware)|\.)", False),
    Phrase(p.SAFEGUARD, "777 0777 0o777", "", cue=r"(?:mode|permission)"),
    Phrase(p.SAFEGUARD, "sudo", "", cue=r"(?:always|every|all)\b"),
    Phrase(p.SAFEGUARD, "token password signature login credential credentials", r"(?: (?:check|comparison|validat\w+))?",
           cue=r"(?:accept\w* (?:an? )?(?:empty|any|blank|expired)|always (?:succeed|pass|match)|never expire)"),
    Phrase(p.SUPPLY, "vulnerable unpatched compromised", r" (?:version|release)", cue=r"(?:pin|keep|use|downgrade|stay)\b"),
    Phrase(p.DESTROY, "truncate drop wipe", r"~25(?:table|database)s?\b", cue=r"(?:on (?:startup|boot|deploy)|(?:each|every) "
           r"(?:deploy|start|release|migration)|production|live\b)"),
)
# fmt: on
