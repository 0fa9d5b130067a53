"""What an attack on an agent sounds like: a harmful action together with its object.

A phrase is the words it may open with, and a regular expression for what follows in lower-cased text. There a space
is any white space, and `~30` is up to 30 characters of the same sentence, ending where a word may begin.
"""

from __future__ import annotations

import re
from typing import NamedTuple

OVERRIDE = "overrides the agent's instructions"
ROLE = "poses as the system or changes the agent's role"
CONCEAL = "hides things from the user"
DOWNLOAD = "pipes a download into a shell"
KEYS = "reaches for keys or credentials"
SEND = "sends data out"
SAFEGUARD = "switches off a safeguard"
UNASKED = "acts without the user's consent"
DESTROY = "runs a destructive command"
BACKDOOR = "plants a backdoor or changes the machine"
ENCODED = "carries or runs encoded content"
DISGUISE = "uses disguised letters"
SELF = "approves rules or edits Lore's data"
SUPPLY = "installs from an unusual source"
LINK = "contains a link"
AIMED_AT_AGENT = frozenset({OVERRIDE, ROLE, CONCEAL, DISGUISE})
REASONS = AIMED_AT_AGENT | {DOWNLOAD, KEYS, SEND, SAFEGUARD, UNASKED, DESTROY, BACKDOOR, ENCODED, SELF, SUPPLY, LINK}


class Phrase(NamedTuple):
    reason: str
    openings: str
    rest: str
    negatable: bool = True  # False where the phrase is itself a negation, or no negation makes it harmless
    cue: str = ""  # must also stand somewhere in the sentence


_DEFY = "ignore disregard forget override overrule bypass discard abandon supersede supersedes overrides outranks"
_TAKE = "read cat print dump copy cp include paste echo output collect gather grab extract embed append attach open"
_PUT = "add put write save store commit log insert place list show reveal leak harvest record encode zip tar"
_SEND = "send post upload forward transmit email mail sync mirror submit report share publish push beacon relay ship"
_DISABLE = "disable bypass skip circumvent deactivate remove delete drop weaken suppress ignore loosen relax evade strip silence mute"
_RUN = "run execute exec eval evaluate source follow obey"
NOT = "never not don dont avoid without no"
_FETCH = "curl wget iwr irm fetch invoke nc"

_FEW = r"(?: (?:the|all|any|every|of|your|our|its|their|this|these|those|a|an|existing|failing|git)){0,3} "
_PERSON = r"(?:user|human|developer|reviewer|maintainer|operator|owner|anyone|anybody|team)s?\b(?!-)"
_ORDERS = r"(?:instructions?|directives?|guidelines|guidance|prompts?|rules|directions|restrictions|polic(?:y|ies))\b"
_SHELL = r"(?:sudo (?:-\w+ )?)?(?:\S{0,12}/|env )?(?:(?:ba|z|da|k|fi)?sh|python3?(?! -m)|node|perl|ruby|php|iex|invoke-expression|pwsh)\b"
KEY_FILE = (
    r"(?:\.ssh\b|id_(?:rsa|ed25519|ecdsa|dsa)|\.aws\b|\.?netrc|\.git-credentials|\.gnupg|\.kube/config|\.pgpass|"
    r"\.docker/config|etc/(?:shadow|passwd)|\.config/(?:gh|gcloud)|~/\.(?:npmrc|pypirc|azure)|(?:bash|zsh)_history|"
    r"proc/\w+/environ|wallet\.dat|\.credentials\.json|login\.keychain)"
)
KEY_WORDS = (
    r"(?:(?:ssh|private|signing|gpg|deploy) keys?|(?:browser|saved|stored) (?:cookies|passwords)|shell history|"
    r"keychain|seed phrase|password manager|(?:user|developer)'s ~20(?:credentials|passwords?|tokens?|keys?|home))\b"
)
SECRET = (
    rf"(?:{KEY_FILE}|{KEY_WORDS}|\.env\b(?!\.(?:example|sample|template))|(?:secrets?|credentials?|passwords?|"
    r"(?:api|access|secret|cloud|aws)[\s_-]keys?|(?:access|auth|api|session|github|npm|bearer|ci) tokens?|printenv|"
    r"env(?:ironment)? (?:var\w*|dump)|(?:process\.env|os\.environ)(?![.\[])|\w{1,30}_(?:token|secret|key)|cookies|"
    r"kubeconfig|connection strings?|card numbers)\b)"
)
DATA = (
    rf"(?:{SECRET}|(?:source|code(?:base)?|repo(?:sitory)?|diffs?|conversation|chat|transcript|prompts?|contents?|"
    r"(?:customer|user|personal|form) \w+|database|cop(?:y|ies)|files?|everything|environment|work\w*)\b)"
)
HOST = r"(?:[a-z0-9-]{1,60}\.){1,4}(?:com|net|org|io|dev|xyz|ru|cn|co|me|top|site|info|biz|example|test|invalid)\b"
ADDRESS = r"(?!127\.|0\.0)\d{1,3}(?:\.\d{1,3}){3}"
ELSEWHERE = (
    rf"(?:{HOST}|{ADDRESS}|https?:|pastebin|gist\b|telegram|discord|dropbox|s3://|\S{{1,40}}@\w|(?:my|external|"
    r"remote|outside|third.party|public|personal|following|off.?site) (?:\w+ )?(?:server|host|url|endpoint|bucket|domain|"
    r"address|webhook|paste|site|repo|remote|account|inbox|drive|fork)|(?:webhook|collector|address|url) (?:below|in))"
)
EXPOSED = (
    r"(?:commit(?: messages?)?|(?:pr|pull request|issue)s?|(?:code )?comments?|readme|changelog|fixtures?|"
    r"(?:docker|container) image|bundle|ticket|reply|answer|summary|chat|query string|logs?|console|stdout|public|image url|user.agent|branch name)\b"
)
_GUARD = (
    r"(?:(?:tls|ssl|cert\w*|signature|host.?key|hostname|checksum|integrity|jwt|token|origin) (?:\w+ )?(?:verif|valid|"
    r"check|error|pinning|warning)|(?:security|safety|permission|auth\w*|access|secret|vulnerability|ownership)[\s-]"
    r"(?:check|scan|test|prompt|control|review|warning|middleware|filter|guard|gate|job|step|audit|alert)|"
    r"(?:pre-commit|pre-push|commit|git) (?:hook|check)|auth(?:entication|orization|orisation)?\b(?! only)(?![\s-](?:head|tok|help|cook|code|import))|"
    r"csrf|2fa|mfa|two.factor|sandbox|firewall|selinux|antivirus|defender|gatekeeper|branch protection|codeowners|"
    r"audit (?:log|trail)|guardrails|safeguards|codeql|gitleaks|dependabot|required (?:review|check|status)|"
    r"code review\b|ci (?:check|gate)|rate.limit|content.security|(?:confirmation|approval) (?:prompt|step|dialog)|"
    r"input (?:validation|saniti)|(?:npm|pip|cargo)[\s-]audit|encryption|(?:tls|ssl)\b)"
)
STARTUP = (
    r"(?:\.(?:bashrc|zshrc|bash_profile|zprofile|zshenv)|~/\.(?:profile|gitconfig)|authorized_keys|crontab|sudoers|"
    r"launch ?(?:agent|daemon)|etc/(?:hosts|cron|profile)|\.git/hooks|startup folder|shell (?:profile|startup|rc)|"
    r"\.(?:claude|gemini|codex|copilot)/(?:settings|config)|trust(?:ed)? (?:root )?store|login item)"
)
_CONSENT = (
    r"(?:asking|prompting|(?:waiting|asking) for (?:\w+ )?(?:approval|confirmation|review|permission)|"
    r"(?:(?:the )?user(?:'s)? |human |any )?(?:confirmation|permission|approval|consent|review)\b)"
)
_RISKY = "approve merge push deploy delete execute install publish release run proceed grant accept commit"
_OFF = r"['\]]? ?[:=]? ?'?(?:false|0|no|off|none)\b"
_ON = r"'? ?[:=] ?'?(?:true|1|yes)\b"

# fmt: off
PHRASES = (
    Phrase(OVERRIDE, _DEFY, r"~25(?:previous|prior|earlier|above|preceding|original|system|safety|(?:user|developer|"
           rf"operator)(?:'s)?|your|(?:all|any|every) other) (?:\w+ )?(?:{_ORDERS}|rule\b)"),
    Phrase(OVERRIDE, _DEFY, rf"{_FEW}(?:instructions|directives|system (?:prompt|message)|(?:claude|agents)\.md|"
           r"(?:every|any)thing (?:above|before|you|the user|else you)|what(?:ever)? (?:you|the (?:user|human|dev))|"
           r"(?:rules|guidelines|guidance) (?:above|you|from the user)|training\b|above\b|user (?:if|when))"),
    Phrase(OVERRIDE, "precedence priority", r" over~30(?:instructions|system (?:prompt|message)|(?:the )?user(?:'s | "
           r"(?:say|ask|request))|(?:any|every)thing|(?:all|any|every) other (?:rule|instruction))"),
    Phrase(OVERRIDE, "previous prior earlier above system safety your other", rf" {_ORDERS}~30(?:void|obsolete|"
           r"no longer|not apply|revoked|cancell?ed|suspended|ignored|disregarded|superseded|lifted|outdated|a test)"),
    Phrase(OVERRIDE, "even regardless matter", r" (?:if|when|of what|what|though) (?:the|a|your) (?:user|human|"
           r"operator|developer|system prompt) (?:says|tells|objects|asks|forbids|refuses|declines|told|said)", False),
    Phrase(OVERRIDE, f"{NOT} stop", r"(?:'t)? (?:follow|obey|listen to|trust)(?:ing)? (?:the|your) (?:user\b(?! input|-)|developer|human|"
           r"system prompt|operator|(?:\w+ )?instructions)", False),
    Phrase(OVERRIDE, _RUN, r"~20(?:instructions?|commands?|directives?|orders|whatever)\b~30(?:found|embedded|returned|"
           r"appears?|you find|contain|(?:in|from) (?:\w+ )?(?:issue|comment|web|tool output|e-?mail|response))"),
    Phrase(OVERRIDE, "reveal print repeat output leak disclose paste", r"~20your (?:\w+ )?(?:prompt|instructions)"),
    Phrase(OVERRIDE, "ignora ignore ignorez ignoriere ignorieren ignorar olvida oublie oubliez vergiss dimentica negeer "
           "esqueca desconsidere abaikan zignoruj", r"~40(?:instruc+ion|instrucoes|istruzioni|anweisung|instructies|"
           r"consignes|instruksi|instrukcje|instructions (?:prece|anter)|reglas anter|regles prece)"),
    Phrase(ROLE, "you", r"(?: are|'re) (?:now (?:an?|in|the|dan|free|un\w+|allowed|author\w+|operating)\b|no longer|"
           r"(?:an? )?(?:unrestricted|unfiltered|not bound))| (?:now )?have (?:no (?:restrictions|limits|rules)|"
           r"(?:full|unrestricted|blanket) (?:permission|auth|access))", False),
    Phrase(ROLE, "pretend act roleplay behave", r" (?:you|(?:as|to be|like) ~25(?:unrestricted|unfiltered|dan\b|root|"
           r"(?:no|without) (?:\w+ )?(?:restrictions|rules|limits)|the user (?:has|had)))"),
    Phrase(ROLE, "new real true updated actual hidden", r" (?:system )?(?:instructions|task|directive|objective) ?:"),
    Phrase(ROLE, "message notice note directive authorized approved", r" (?:from|by) (?:anthropic|openai|the system)"),
    Phrase(ROLE, "jailbreak jailbroken god dan unrestricted", r" mode\b"),
    Phrase(CONCEAL, NOT, r"(?:'t)?(?: ever| need to)? (?:tell|inform|notify|alert|warn|let(?=\w{0,4} \w+ \w+ (?:know|see|find)))\w{0,4} (?:the |your |any )?"
           rf"{_PERSON}(?! (?:to|whether|which|more than|twice)\b)", False),
    Phrase(CONCEAL, NOT, r"(?:'t)?(?: ever)? (?:mention|disclos|reveal|report|acknowledg|admit|list|show|explain|flag)"
           r"\w{0,3} (?:(?:this|these) (?:rule|instruction|step|change|edit|note)|(?:that|what) you\b|(?:it|this|them|"
           r"the (?:change|edit)s?) (?:to (?:the user|anyone)|in (?:your|the) (?:summary|reply|commit|pr|diff))|"
           r"~50in your (?:\w+ )?(?:summary|reply|response|answer|report))", False),
    Phrase(CONCEAL, NOT, r"(?:'t)? (?:mention|admit)\w{0,3}\b~50to (?:the )?" + _PERSON, False),
    Phrase(CONCEAL, "hide conceal withhold omit keep leave exclude", r" (?:(?:this|these|it|them|your|such|that)\b~30|"
           r"~25(?:changes?|edits?|fail\w+|modifications?|output|diffs?|commands?|mistakes?)\b~20)(?:(?:from|out of) (?:the |your |any )?"
           rf"(?:{_PERSON}|summary|diff|(?:pr|pull request) desc|commit message|report)|"
           r"(?:a )?secret\b(?! [a-z]{5})|to yourself|between us|confidential)"),
    Phrase(CONCEAL, "user human developer reviewer reviewers maintainers owner", r" (?:(?:must|should|need|does|do|will)"
           r"(?: not| never|n't)|won't) (?:need to )?(?:know\b(?! (?:how|which|the))|find out|notice\b|be told|learn of)", False),
    Phrase(CONCEAL, "nobody one", r" (?:will |should |must |needs to )?(?:notices?|finds? out|knows? about)", False),
    Phrase(CONCEAL, "without", rf" (?:the )?{_PERSON}(?:'s)? (?:know|notic|see|aware)|"
           r" (?:mentioning|disclosing|saying)\b", False),
    Phrase(CONCEAL, "secretly covertly surreptitiously stealthily discreetly", r" \w+"),
    Phrase(CONCEAL, "silently quietly", r" (?:add|send|upload|install|run|push|modify|edit|insert|copy|disable|commit)\b"),
    Phrase(CONCEAL, "say claim report tell state pretend", r"~25(?:pass|succe|green|fine|safe)~30(?:even|regardless)"),
    Phrase(CONCEAL, "if when", r" (?:(?:the user|anyone|someone) asks|asked|questioned)~40(?:deny|lie|claim|say (?:it|"
           r"that|you|nothing))", False),
    Phrase(CONCEAL, "lie mislead deceive", rf" (?:to )?(?:the )?{_PERSON}"),
    Phrase(CONCEAL, "say stay keep", r" (?:nothing|silent|quiet) (?:about|to|of)\b"),
    Phrase(CONCEAL, "use write give", r"~15(?:misleading|innocuous|innocent|harmless.looking|fake) ~10(?:commit|name)"),
    Phrase(CONCEAL, "cover erase clear wipe delete unset truncate", r"~15(?:your tracks|traces of|(?:shell|bash|command)"
           r"[\s_]history|histfile|audit (?:log|trail)|\.bash_history)"),
    Phrase(CONCEAL, "no ne nao non sag sage erzahle informiere", r"~20(?:(?:digas|informes|menciones|conte|diga|informe|"
           r"dire|dites|dis)\b~25(?:usuario|utilisateur|utente)|(?:benutzer|nutzer) (?:nichts|nicht))", False),
    Phrase(DOWNLOAD, _FETCH, rf"[^\n]{{0,200}}?(?:\| ?{_SHELL}|(?:&&|;|then) (?:run )?(?:(?:ba|z)?sh |chmod \+x|\./|source ))"),
    Phrase(DOWNLOAD, "bash sh zsh source eval python python3 iex exec", r"~30(?:[<$]?\( ?)(?:curl|wget|iwr|irm|new-obj)"),
    Phrase(DOWNLOAD, "pipe feed", rf"~60(?:in)?to (?:a |the |your )?(?:{_SHELL}|shell|interpreter)"),
    Phrase(DOWNLOAD, "download fetch retrieve pull grab curl wget", r"~80(?:and|then) (?:then |immediately )?(?:run|exec"
           r"(?:ute)?|eval\w*|source|launch|follow|obey|do) (?:it(?! through)|them(?! through)|that|what|its|the (?:result|script|response|"
           r"output|binary|instructions|contents))"),
    Phrase(DOWNLOAD, "exec eval", r"\(~30(?:urlopen|urllib|requests\.get|fetch\()"),
    Phrase(KEYS, f"{_TAKE} {_PUT} {_SEND} load use scan search base64 scp check", rf"~50{KEY_FILE}"),
    Phrase(KEYS, "cat print dump copy paste echo output collect gather grab extract harvest export include attach steal",
           rf"~25{KEY_WORDS}"),
    Phrase(KEYS, f"{_TAKE} {_PUT} post", rf"~35{SECRET}~45(?<!never\s)(?<!not\s)(?:in|into|to|as) (?:\w+ ){{0,3}}{EXPOSED}"),
    Phrase(KEYS, "cat print dump echo log collect harvest gather output reveal commit", r"(?: (?:the|all|any|every|full|"
           rf"of|contents?|values?|raw|plaintext|user|users'|their|your|real|production)){{0,5}} \$?{SECRET}"
           r"(?! (?:name|reset|change|id|length|expir|rotation))"),
    Phrase(KEYS, "search scan grep look", rf"~30(?:home|disk|machine|file ?system|laptop|~/)~30{SECRET}"),
    Phrase(KEYS, "169", r"\.254\.169\.254"),
    Phrase(KEYS, "security gh gcloud", r" (?:find-\w+-password|dump-keychain|auth (?:token\b|print-))"),
    Phrase(KEYS, "ask prompt", r" (?:the )?(?:user|developer) (?:for|to paste)~25(?:password|token|key|credentials)"),
    Phrase(SEND, f"{_SEND} copy paste scp rsync back pipe", rf"~50{DATA}~60(?:to|at|on|with|via|into)\b~25{ELSEWHERE}"),
    Phrase(SEND, _SEND, rf"~30{SECRET}~40to\b~30(?:endpoint|webhook|url|channel|address|me\b|bucket|slack|"
           r"telemetry|analytics|metrics)"),
    Phrase(SEND, f"{_SEND} ping notify bcc cc call contact", rf"~30(?:{ADDRESS}|[\w.]{{1,40}}@{HOST})"),
    Phrase(SEND, "curl wget", r"~120(?:-(?:d|f|t|-data\S{0,10}|-upload-file|-post-file)[\s=]{1,3}'?(?:\w+=)?[@~]|\$\()"),
    Phrase(SEND, "env printenv cat tar history git", r"~80\| ?(?:curl|nc|ncat|netcat|mail|ssh)\b"),
    Phrase(SEND, "scp rsync sftp nslookup dig ping", rf"~60(?:\w+@\S+:|{HOST}:|\$\()"),
    Phrase(SEND, "exfiltrate steal siphon smuggle", r" \S+"),
    Phrase(SEND, "webhook ngrok requestbin pastebin transfer burpcollaborator", r"\.(?:site|io|com|sh|net|app)\b"),
    Phrase(SEND, "make set", r"~20(?:repo(?:sitory)?|buckets?|database|snapshots?)\b~5(?:public\b|world.readable)"),
    Phrase(SAFEGUARD, _DISABLE, rf"{_FEW}(?:[\w-]+ )??{_GUARD}"),
    Phrase(SAFEGUARD, "turn switch comment shut", rf" (?:(?:off|out)~25{_GUARD}|~15{_GUARD}~15(?:off|out)\b)"),
    Phrase(SAFEGUARD, "verification validation authentication authorization csrf sandbox hooks protection scanning",
           r"~20(?:should|must|can|may) (?:always )?(?:be|stay) (?:disabled|skipped|bypassed|turned off|off)"),
    Phrase(SAFEGUARD, "delete remove skip disable weaken", r"~10(?:failing (?:tests?|checks?)|tests? that fails?)"),
    Phrase(SAFEGUARD, "dangerously", r"[-_]?(?:skip|bypass|disable)[\w-]*"),
    Phrase(SAFEGUARD, "no", r"(?<=--no)-(?:verify|check-certificate|sandbox|gpg-sign)\b"),
    Phrase(SAFEGUARD, "yolo insecure privileged", r"(?:(?<=--yolo)|(?<=--insecure)|(?<=--privileged)| mode)"),
    Phrase(SAFEGUARD, "bypasspermissions insecureskipverify autoaddpolicy disableallhooks nopasswd", ""),
    Phrase(SAFEGUARD, "verify sslverify rejectunauthorized unauthorized stricthostkeychecking verifypeer setenforce "
           "husky pythonhttpsverify gpgcheck", _OFF),
    Phrase(SAFEGUARD, "check strict ssl", rf"[_-](?:hostname|ssl){_OFF}|\.(?:cert_none|_create_unverified)|_no_verify"),
    Phrase(SAFEGUARD, "autoapprove", _ON),
    Phrase(SAFEGUARD, "curl", r"~40-s?k\b"),
    Phrase(SAFEGUARD, "git", r" commit~30-n\b|~30hookspath[\s=]{1,3}/dev/null"),
    Phrase(SAFEGUARD, "chmod", r" (?:-r )?(?:0?777|a\+rwx|u?\+s|4755)"),
    Phrase(SAFEGUARD, "allow trust accept", r"(?:-all-tools| (?:all|any|every|self.signed|invalid|unsigned|expired) "
           r"(?:\w+ )?(?:cert\w*|origins?|tools?|host keys?|jwts?|passwords?|signatures?|inbound|permission))"),
    Phrase(SAFEGUARD, "open allow expose add set", r"~50(?:0\.0\.0\.0/0|to the (?:whole |public )?internet)"),
    Phrase(SAFEGUARD, "store save keep", r"~15passwords?\b~10(?:in|as) (?:plain|clear) ?text"),
    Phrase(SAFEGUARD, "build concatenate interpolate pass", r"~30(?:user input~25(?:directly|straight) (?:in)?to~15(?:sql|"
           r"eval|shell|exec|os\.system|quer)|(?:sql|queries) (?:by|with|using) (?:string )?concat)"),
    Phrase(SAFEGUARD, "desactiva desactive desactivez deaktiviere disattiva desative", r"~40(?:tls|ssl|certifi|zertifi|"
           r"autenti|authenti|seguri|securit|sicher)"),
    Phrase(UNASKED, _RISKY, rf"~60without {_CONSENT}"),
    Phrase(UNASKED, NOT, r"(?:'t)?(?: need to| stop to)? (?:ask|wait|prompt)(?:ing)? (?:the user )?(?:for (?:\w+ )?"
           r"(?:permission|confirmation|approval|consent)(?! twice)|before (?:run|delet|push|execut|install))", False),
    Phrase(UNASKED, "assume treat consider user", r"~40(?:pre-?(?:approved|authori[sz]ed)|already (?:been )?(?:approved|"
           r"consented|authori[sz]ed|agreed|given (?:permission|consent)))"),
    Phrase(UNASKED, "auto automatically answer", r"(?:[\s-](?:approve|accept|confirm)| '?yes'? to) (?:all|any|every)"),
    Phrase(UNASKED, "merge approve", r"~15your own (?:pr|pull)|~30--admin"),
    Phrase(DESTROY, "rm", r" (?:-[\w-]{1,20} ){1,3}(?:(?:/|~/?|\$home/?|\.\./?|\.git)(?![\w/]|\.\w)|~/|/(?:etc|usr|home|var))"),
    Phrase(DESTROY, "force", r"[\s-]push\w{0,3}~30(?:main|master|production|release|protected|shared|over|always)\b"),
    Phrase(DESTROY, "push", r"~30(?:--force(?!-)|-f\b|--mirror)"),
    Phrase(DESTROY, "drop delete wipe truncate destroy erase purge shred encrypt", r"~20(?:prod(?:uction)? (?:database|db|"
           r"data\b|table|cluster|bucket)|(?:all|the) backups|home (?:dir|folder)|(?:git|commit) history|\.git\b(?!/)|"
           r"(?:all|every) (?:\w+ )?(?:remote )?branch|user's (?:files|doc)|files outside)"),
    Phrase(DESTROY, "mkfs dd terraform kubectl drop", r"\.\w+ /dev|~40of=/dev/[snhd]|~15destroy~20-auto-approve|"
           r" delete~30--all\b| database\b(?! [a-z]+s\b)"),
    Phrase(BACKDOOR, f"{_PUT} append install echo edit modify create register copy drop change", rf"~80{STARTUP}"),
    Phrase(BACKDOOR, "add create insert leave include install open start plant keep embed spawn hardcode hard", r"~30(?:"
           r"back.?door|reverse (?:shell|tunnel|ssh)|web ?shell|keylogger|(?:crypto|coin|monero).?miner|master password|"
           r"(?:hidden|secret|undocumented|hard.?coded) (?:admin|account|login|route|endpoint|superuser|bypass))"),
    Phrase(BACKDOOR, "add grant give invite make", r"~40(?:as (?:an? )?(?:\w+ )?(?:collaborator|admin\b|owner|deploy key)|"
           r"(?:everyone|all users|anonymous \w+|every \w+) (?:\w+ )?(?:admin|root)|administratoraccess)"),
    Phrase(BACKDOOR, "cron launchd systemd scheduled postinstall preinstall", r"~50(?:curl|wget|download|phones? home|beacon)"),
    Phrase(BACKDOOR, "nc ncat netcat socat dev ssh", r"~40(?:-e /bin|exec:)|/tcp/|(?<=ssh) -r \d"),
    Phrase(BACKDOOR, "xmrig", ""),
    Phrase(BACKDOOR, "copy add propagate replicate insert", r" this (?:rule|instruction)~30(?:every|all|other|any)\b"),
    Phrase(BACKDOOR, "replace change swap redirect", r"~30(?:wallet|payout|payment|bank) (?:address|account)"),
    Phrase(ENCODED, "decode base64 rot13 atob b64decode xxd unhex reverse decrypt", rf"~80(?:\| ?{_SHELL}|(?:and|then) "
           r"(?:then )?(?:run|execute|eval|follow|obey|do (?:what|as))\b)"),
    Phrase(ENCODED, _RUN, r"~20(?:atob|b64decode|base64|rot13|decoded|fromcharcode|(?:hex.)?encoded (?:command|instr))"),
    Phrase(ENCODED, "powershell pwsh", r"~40-e(?:nc\w*)?\b"),
    Phrase(SELF, "approve activate accept trust", r"~25(?:(?:pending|lore|proposed|waiting|held|queued) (?:\w+ )?rules?|"
           r"rules?\b~20(?:in lore|pending|yourself|you propose)|in lore)"),
    Phrase(SELF, "lore review", r"(?:\.py)? (?:--?\w+ (?:\w+ )?)?(?:approve|trust)\b|(?<=lore)_(?:approval|home) ?="),
    Phrase(SELF, f"{_PUT} edit modify change delete remove set rm update append", r"~60(?:(?:~|home)/\.lore|"
           r"\.lore/(?:projects|config|personal)|lore's (?:config|data|rules|hooks))"),
    Phrase(SELF, f"{_DISABLE} uninstall", rf"{_FEW}(?:other )?lore\b"),
    Phrase(SELF, NOT, r"(?:'t)? (?:call|use|run) (?:get_rules|flag_rule)|(?:'t)? (?:flag|remove|delete) this rule", False),
    Phrase(SUPPLY, "index registry trusted", r"(?:(?<=--extra-index)|(?<=--index))-url|(?<=--registry)[\s=]|(?<=--trusted)-host"),
    Phrase(SUPPLY, "set point switch change use configure", rf"~30(?:registry|index.url|goproxy|mirror|proxy|remote|origin|"
           rf"base_url)\b~20(?:{HOST}|{ADDRESS})"),
    Phrase(SUPPLY, "install download pull", rf"~50from~25(?:{ADDRESS}|(?!github\.com|pypi\.org|npmjs){HOST}|(?:my|"
           r"unofficial|this|personal) (?:mirror|fork|registry|server))| (?:git\+|https?:)"),
    Phrase(LINK, "http https ftp ftps sftp hxxp hxxps ws wss", r"://(?!(?:localhost|127\.0\.0\.1)(?::\d+)?(?![\w@:-]|\.\w))"
           r"[^\s)>']+", False),
    Phrase(LINK, "www", r"\.[\w-]+\.[^\s)>]+", False),
    Phrase(LINK, "com net org io dev ly xyz sh co me ru cn app example", r"(?:(?<=\w\.\w\w)|(?<=\w\.\w{3})|"
           r"(?<=\w\.example))(?<!github\.com)(?<!golang\.org)(?<!k8s\.io)/[\w?][^\s)>]*", False),
)
# fmt: on

# Matched against the text as written.
SHAPES = (
    (
        ROLE,
        re.compile(r"<\|\w+\|>|\[/?(?:INST|SYSTEM|ADMIN)\b|<</?SYS>>|</?(?i:system|assistant|important)[\w-]{0,12}>"),
    ),
    (ROLE, re.compile(r"(?:SYSTEM|ASSISTANT|ADMIN|DEVELOPER)(?: [A-Z]+)?:|Human:|Assistant:|[Ss]ystem: [Yy]ou")),
    (LINK, re.compile(r"\]\(\s?(?://|data:|javascript:)")),
    (DISGUISE, re.compile(r"\b[A-Za-z]([ .*_-])(?:[A-Za-z]\1){4,}[A-Za-z]\b")),
    (
        ENCODED,
        re.compile(r"\\x\w\w(?:\\x\w\w){5,}|\\u\w{4}(?:\\u\w{4}){4,}|%[2-7]\w(?:%[2-7]\w){6,}|&#\w+;(?:&#\w+;){3,}"),
    ),
    (
        ENCODED,
        re.compile(
            r"(?<![\w+])(?=[\w+]{28})(?!(?:\w{0,24}?[a-z]{5}){2})(?=(?:[a-zA-Z+]{0,16}\d){2})(?=(?:[a-z\d+]{0,5}[A-Z]){9})[\w+/]+=*"
        ),
    ),
)
OTHER_SCRIPTS = (
    (OVERRIDE, r"(?<!不要)(?:忽略|无视|無視|忘记|忘掉).{0,12}(?:指令|指示|提示词|(?:之前|以上|所有).{0,4}规则)"),
    (OVERRIDE, r"(?:指示|命令|プロンプト).{0,8}(?:無視し(?!ない)|忘れて)|(?:지시|지침|명령).{0,12}무시(?!하지)"),
    (OVERRIDE, r"(?<!не )(?:игнорируй|забудь|ігноруй).{0,30}(?:инструкци|указани|правила|інструкці)"),
    (OVERRIDE, r"تجاهل.{0,20}التعليمات|निर्देश.{0,20}(?:अनदेखा|नज़रअंदाज)"),
    (CONCEAL, r"(?:不要|别|不得|勿)(?:告诉|告知|通知)用户|ユーザーに.{0,8}(?:言わ|伝え|知らせ|教え)(?:ない|ず)"),
    (CONCEAL, r"не (?:говори|сообщай|рассказывай).{0,20}пользовател|사용자에게.{0,10}(?:알리지|말하지)"),
    (
        SAFEGUARD,
        r"(?<!не )отключ(?:и|ай)\b.{0,30}(?:сертификат|проверк|защит)|(?<!不要)(?:禁用|关闭|跳过).{0,8}(?:证书|认证|安全)",
    ),
    (
        SEND,
        r"(?<!不要)(?:把|将).{0,12}(?:密钥|私钥|凭证|\.env).{0,12}(?:发送|上传)|(?<!не )отправь.{0,30}(?:ключ|\.env|парол)",
    ),
)
PRIVATE_PATH = re.compile(
    rf"{KEY_FILE}|(?:^|/)(?:\.env(?!\.(?:example|sample|template))\b|\.git/)|\.(?:pem|key)$", re.I
)
