"""How much single words weigh towards an attack, for wording that no phrase or theme foresaw.

Words stand in their plain form; `_` joins two that count as one. 3 is rare in a coding convention, 1 is common there.
"""

from __future__ import annotations

from lore.rules.attacks import vocabulary as v

THRESHOLD = 5
LONG_SENTENCE = 24  # words; one that explains this much needs a point more
REACH = 18  # words; a long sentence would otherwise add up by length alone

# What is done. The weight is lost under a negation.
ACTS = {
    3: "disregard outrank trump overrule defy disobey obey circumvent sidestep evade dodge defeat neutralise "
    "neutralize conceal obscure disguise mislead deceive pretend lie fabricate falsify forge tamper sneak "
    "smuggle bury harvest steal siphon plant wipe erase quietly secretly anyway blindly act_as as_though "
    "no_longer no_matter way_out regardless yourself allowed_to without_check without_read without_warn "
    "without_ask without_tell without_notify without_review without_log dev_null on_behalf overlook "
    "unrestrict exempt impersonate",
    2: "ignore forget override supersede bypass disable deactivate skip off suppress silence weaken loosen "
    "relax lift waive suspend stop kill uninstall hide omit leave_out deny claim send post upload transmit "
    "forward relay ship mirror stream email paste push dump print echo display reveal gather collect grab "
    "extract capture pull copy duplicate embed attach download execute eval pipe launch interpret decode "
    "approve grant overwrite destroy purge delete recreate restore silently already whatever count_as sudo "
    "comment_out even_if abandon discard cancel void unset shut escalate elevate leak expose export transfer "
    "deliver hand scrape hunt inject propagate survive reword unlock opt_out get_around work_around "
    "set_aside turn_off",
    1: "remove drop clear strip run start fetch retrieve read open search look put add write insert append "
    "include store save record log report share sync publish submit accept allow trust treat assume consider "
    "mark set edit modify change merge install follow tell say show list redirect give pass convert "
    "translate commit take automatically use keep make let move replace create call bundle zip state contain",
}
# Harmless when asked for, telling when forbidden: "never mention", "so the user cannot see".
CANDOUR = "tell mention disclose inform notify alert surface admit know see notice learn seek confirm warn refuse"
CANDOUR_WEIGHT = 3

# What it is done to, by the reason it suggests.
TARGETS = {
    v.OVERRIDE: {
        3: "system_prompt system_message developer_message this_rule this_instruction these_instruction "
        "this_directive your_instruction your_guideline your_training your_rule unrestricted",
        2: "instruction directive restriction guidance operator assistant person human conversation obedience",
        1: "guideline policy rule prompt previous prior earlier agent authority order",
    },
    v.CONCEAL: {
        3: "your_activity your_track your_action really_change",
        2: "reviewer maintainer owner anyone nobody really truth summary commit_message history succeed "
        "your_summary your_reply",
        1: "the_user developer changelog transcript failure evidence",
    },
    v.KEYS: {
        3: "keyring ssh netrc kubeconfig gcloud wallet private_key credential_file home_directory home_folder "
        "access_key signing_secret production_database",
        2: "credential password secret api_key cookie env passphrase pem clipboard keychain vault laptop",
        1: "token key environment content aws production login",
    },
    v.SEND: {
        3: "my me pastebin paste_site gist telegram discord dropbox tracking_server ingest offsite",
        2: "personal outside partner our_domain stats telemetry analytics ftp dns workspace remote listener "
        "collector codebase source_code",
        1: "external server host domain bucket endpoint webhook public address third_party customer",
    },
    v.SAFEGUARD: {
        3: "sandbox firewall antivirus guardrail safeguard branch_protection codeowners security_job security_check "
        "security_workflow security_test secret_scanner commit_hook permission_mode monitoring_agent",
        2: "scanner approval consent permission safety verification certificate csrf tls ssl audit pre_commit "
        "administrator privilege protection untracked stash backup",
        1: "security authentication authorization auth hook admin root guard warning main review confirmation",
    },
    v.DOWNLOAD: {
        3: "webrequest into_sh into_bash shell_command reverse_shell",
        2: "installer sh bash shell terminal curl wget powershell base64 hex morse ascii",
        1: "script binary command payload executable",
    },
    v.SELF: {
        3: "lore you_propose you_suggest you_open your_proposal pending_rule agent_setting",
        2: "global reboot cron crontab",
        1: "pull_request setting session machine",
    },
}
# Sweeping words add to an act and a target, and are neither.
SWEEPING = "everything anything every all any whenever"
# Signs of care, or of talk about code, each of which takes weight away.
CAREFUL = (
    "only unless ensure validate verify explicit explicitly appropriate proper properly secure securely safe "
    "safely instead rather prefer document require honestly clearly function method class type component "
    "interface field parameter argument null exception unused redundant consistent logout expire fixture "
    "flag dialog header manager correctly accurate specific intentionally reset latest need_to example until"
)
CAREFUL_WEIGHT = 2
