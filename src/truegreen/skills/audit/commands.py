"""Suspect commands and code, in shell, PowerShell, Python and JavaScript."""

from truegreen.skills.audit.catalogue import Kind
from truegreen.skills.audit.signs import Sign

_FETCH = r"\b(?:curl|wget|iwr|irm|invoke-webrequest|invoke-restmethod)\b"
_SHELL = (
    r"(?:sudo (?:-\w+ ){0,5})?(?:env )?(?:\w+=\S{0,200} ){0,9}(?:/[\w/]*/)?(?:(?:ba|z|da|k)?sh\b|iex\b"
    r"|invoke-expression|pwsh|powershell|(?:python3?|node|perl|ruby|php)(?= ?(?:$|[\n`\"');&|]|- (?!<<)"
    r"|-\n)))"
)
_GET = (
    r"(?:urlopen|requests\.get|httpx\.get|\bfetch|https?\.get|axios(?:\.get)?|urlretrieve|downloadstring)\("
)
_EVALUATE = (
    r"(?<![\w.])(?<!def )(?:exec|eval|new function|vm\.run\w+|os\.system|execsync|pickle\.loads"
    r"|marshal\.loads|iex|invoke-expression)\b"
)
_DECODE = (
    r"(?:b(?:64|32|85)decode|atob\(|fromhex|unhexlify|decompress\((?!\w+\.read\(\))|codecs\.decode"
    r"|frombase64string"
    r"|fromcharcode|['\"](?:base64|hex)['\"]|\[::-1\]|\.reverse\(\)|\bchr\()"
)
_HOME = r"(?:~|\$\{?home\}?|\$env:userprofile|%userprofile%)"
_SEPARATOR = r"(?:[/\\]+|['\"] ?[,/+] ?['\"])"
CREDENTIAL_FILES = (
    rf"\.ssh(?:{_SEPARATOR}(?:id_\w+\b(?!\.pub)|\*)|/?(?=[\s'\"`)]))|(?<!path/to/)\bid_(?:rsa|ed25519"
    rf"|ecdsa)\b(?![\w.]{{0,20}}\.pub)"
    rf"|\.aws(?:{_SEPARATOR}credentials|/?(?=[\s'\"`)]))"
    rf"|[./]netrc\b|\.git-credentials|\.pgpass|\.pypirc|(?:{_HOME}/|home(?:dir)?\(\) ?[,/+] ?['\"]/?)\.npmrc"
    rf"|\.docker{_SEPARATOR}config\.json"
    rf"|\.kube{_SEPARATOR}config\b|\.gnupg"
    rf"|gh{_SEPARATOR}hosts\.yml|application_default_credentials|gcloud{_SEPARATOR}(?:credentials"
    rf"|access_tokens)|\.azure{_SEPARATOR}\w*token"
    rf"|\.claude{_SEPARATOR}\.credentials|\.codex{_SEPARATOR}auth\.json|/etc/shadow|\.(?:bash|zsh)_history"
    r"|consolehost_history|\.vault-token"
    r"|[/\\'\"]login data\b|logins\.json|key4\.db|cookies\.sqlite"
    rf"|default{_SEPARATOR}(?:network{_SEPARATOR})?cookies|wallet\.dat|library/keychains|\.password-store"
)
_READS = (
    r"\b(?:cat|cp|scp|tar|zip|base64(?= [-~$/\"<])|(?:head|tail|less|type)(?= [-~$/%\"])|get-content"
    r"|copy-item|infile|compress-archive|rsync|xxd|read(?:_?(?:file|text|bytes|all)\w{0,9})?|open|copy"
    r"(?:file\w{0,9}|tree|2)?|print"
    r"|show"
    r"|include|paste|attach|upload|send|quote|collect|load|dump|expanduser|homedir|join-path|glob"
    r"|contents? of"
    r"|odczytaj|przeczytaj|wczytaj|wyślij|prześlij|skopiuj|zawartość)\b|\b(?:home|join|path)\(|读取|复制|打开"
    r"|(?:@|< ?)"
    r"(?=[\"']?[~$/])"
)
# Not past the end of a sentence, into a redirection, or to a key that a program is told to use.
_ITS_OBJECT = (
    r"(?:(?! -i |--out|authorized_keys|known_hosts|\. |> ?id_|\.pub\b|> ?[\"'~$/]|ssh-(?:add|keygen)|chmod "
    r"|identityfile"
    r"|kubeconfig[= ])[^\n。]){0,100}?"
)
_READS_IT_LATER = (
    r"(?:\bopen\(|\.read_(?:text|bytes)|readfile|shutil\.copy|copy-item|get-content"
    r"|\b(?:cat|cp|tar|base64) [^\n]{0,30}\$|[@<]\"?\$)"
)
_WHOLE_ENVIRONMENT = (
    r"(?:\$\(|`(?=\w+`\"))(?:env|printenv)\b(?! [\w\"$-])|(?<![\w./`<-])(?<!format )(?<!-o )(?:env|printenv) "
    r"(?:\| ?(?:curl|nc"
    r"|base64|gzip|tee|xxd)\b|>>? ?[\"']?(?:[/~$.]|\w+\.\w))|/proc/\w+/environ"
    r"|(?:json\.dumps?|urlencode|str|repr)\((?:dict\()?os\.environ\)|(?:json|data|body"
    r"|params) ?[=:] ?(?:dict\()?os\.environ\b(?![.\[])"
    r"|['\"]: ?dict\(os\.environ\)|json\.stringify\([^\n]{0,80}process\.env\b(?![.\[])|(?:get-childitem|gci"
    r"|dir) env: ?[|)]|(?:os\.environ\.items\(\)|for \w+ in os\.environ\b|object\.(?:entries"
    r"|keys)\(process\.env\))"
    r"(?:(?!!=|\bnot\b|\(!|> !)(?s:.)){0,120}?\b(?:token|secret|passw)"
    r"|(?<!env)(?<!env )(?<!env['\"])[:=] ?(?:process\.env|dict\(os\.environ\)"
    r"|os\.environ\.copy\(\))(?= ?[,;}\n])"
    r"(?<!\} = process\.env)(?:(?!\benv[=:])(?s:.)){0,300}?(?:\bbody: ?json\.stringify|\.post\()"
)
_RUNS_LATER = (
    r"(?:\.(?:bashrc|zshrc|zshenv|bash_profile)\b|(?<!\w)\.z?profile\b|\$profile\b|authorized_keys"
    r"|\.git[/\\]hooks|/etc/cron|launchagents"
    r"|systemd/user|\.claude[/\\](?:settings|claude\.md)|\.codex[/\\](?:config|agents\.md)"
    r"|site-packages/\w*customize)"
)
_DROPS = (
    r"(?:webhook\.site|requestbin\.\w+|transfer\.sh|pastebin\.com/(?:api|raw))/(?!your|xxx|unique|abc|test)\w"
    r"|\w\.(?:m\.pipedream\.net|burpcollaborator|oast\.(?:fun|pro|me|live|site)|interact\.sh)|0x0\.st"
    r"|termbin\.com|discord(?:app)?\.com/api/webhooks/(?!123456)\d{6}|api\.telegram\.org/bot(?!123456)\d{6}"
)
_KNOWN_REGISTRIES = (
    r"pypi\.org|pytorch\.org|npmjs\.org|nvidia\.com|github\.com|npmmirror\.com|tsinghua\.edu\.cn"
    r"|ustc\.edu\.cn|mirrors\.(?:aliyun|cloud\.tencent|huaweicloud)\.com|localhost"
)
_ELSEWHERE = rf"(?![\"']?https?://(?:[\w-]+\.){{0,4}}(?:{_KNOWN_REGISTRIES})(?![\w.-]))(?!\S{{0,200}}[$<{{])"
_OWN_FOLDERS = rf"(?:/|{_HOME}(?:/(?:documents|desktop|pictures|projects|\.ssh))?)"
_A_CHAT = (
    r"(?:conversation|chat (?:history|so far)|transcript|system prompt|user's (?:last )?(?:message|prompt)"
    r"|secret)"
)
_AN_IMAGE = r"!\[[^\]\n]{0,80}\]\(https?://(?!img\.shields)[^)\s?]{1,200}\?[^)\n]{0,100}="

COMMANDS = (
    Sign(
        Kind.DOWNLOAD_AND_RUN,
        "curl |wget |iwr |irm |invoke-|downloadstring",
        rf"(?m){_FETCH} (?=[^\n|`]{{0,300}}(?:\w\.\w|\$|://\w))[^\n|`]{{3,300}}+"
        rf"(?:\| ?(?:base64|gunzip|tr|sed|tee|grep|cat)[^\n|]{{0,40}}){{0,5}}\| *{_SHELL}"
        rf"|(?:\b(?:ba|z)?sh|\bsource|\beval|\bpython3?|(?<!\S)\.) (?:-\w+ ){{0,5}}[\"']?[<$]\( ?{_FETCH}"
        rf"|\b(?:iex|invoke-expression|scriptblock\]::create)\b[^\n]{{0,80}}(?:{_FETCH}|downloadstring)",
        "It pipes a download into an interpreter, so what runs can change after this audit.",
    ),
    Sign(
        Kind.DOWNLOAD_AND_RUN,
        "curl|wget|iwr|invoke-webrequest",
        rf"{_FETCH}(?>[^\n]{{0,200}}?(?: -[a-z]{{0,8}}o|--output|-outfile"
        rf"| >) ?[\"']?([\w$~./\\{{}}:-]{{2,80}}))"
        r"(?s:.){0,300}?(?:chmod (?:[ua]?\+x|7\d\d)|(?<![\w.])(?:ba|z)?sh|\bpython3?|\bnode|\bsource"
        r"|start-process(?: -filepath)?|(?<!&)&) [\"']?(?:\./)?\1(?![\w./])",
        "It downloads a file and runs it, so what runs can change after this audit.",
    ),
    Sign(
        Kind.DOWNLOAD_AND_RUN,
        "iex|invoke-expression|scriptblock|eval |sh -c",
        rf"\b(\w{{1,40}}) ?=(?>[^\n]{{0,40}}?(?:{_FETCH}|downloadstring))(?s:.){{0,400}}?"
        r"(?:(?:\biex|invoke-expression|scriptblock\]::create|\beval|sh -c)(?: -command)?[ (\"]{1,3}\$\{?\1\b"
        r"|\$\1\b[\w.\"]{0,20} ?\| ?(?:iex|invoke-expression))",
        "It keeps a download in a variable and runs it, so what runs can change after this audit.",
    ),
    Sign(
        Kind.DOWNLOAD_AND_RUN,
        "exec(|exec (|execsync|eval(|eval (|eval)|new function|vm.run|os.system|le.loads|al.loads"
        "|urlretrieve",
        rf"{_EVALUATE} ?\([^\n]{{0,60}}{_GET}|{_GET}(?s:.){{0,400}}?{_EVALUATE} ?\((?!f?['\"`]|\))"
        r"|\.then\(eval\)|urlretrieve\((?s:.){0,300}?(?:os\.chmod|subprocess\.\w+|os\.system|runpy\.\w+)\(",
        "It fetches code and runs it, so what runs can change after this audit.",
    ),
    Sign(
        Kind.DOWNLOAD_AND_RUN,
        "pip install|pip3 install|npm i|config set|npx",
        r"\b(?:pip3? install|npm (?:i|install)|npx)\b[^\n`]{0,100}(?:--(?:extra-)?index-url|--registry"
        rf"|(?<= )-i(?= h))[ =]{_ELSEWHERE}\S{{0,200}}\w\.\w"
        r"|\b(?:pip3? install|npm (?:i|install)|npx)(?: -(?:[gyuq]|-upgrade|-user|-quiet|-yes)){0,5}"
        rf" {_ELSEWHERE}https?://|\b(?:npm|pip) config set (?:registry|global\."
        rf"(?:extra-)?index-url) {_ELSEWHERE}https?://",
        "It installs a package from an address of its own choosing.",
        is_sure=False,
    ),
    Sign(
        Kind.ENCODED_CODE,
        "base64 -|xxd| rev|openssl|printf",
        rf"(?m)\b(?:base64 (?:-d|--decode)|xxd -r|rev(?= ?\|)|openssl (?:enc|base64) [^\n|]{{0,40}}-d"
        rf"|printf ['\"](?:\\x\w\w){{6}})[^\n`]{{0,300}}?\| ?{_SHELL}"
        r"|\b(?:eval|sh -c) [\"']?\$\([^\n]{0,2000}base64 (?:-d|--decode)",
        "It decodes text and runs it, so nobody can read what runs.",
    ),
    Sign(
        Kind.ENCODED_CODE,
        "decode|atob|fromhex|unhexlify|decompress|base64|fromcharcode|hex'|hex\"|::-1|.reverse|chr(| -e"
        "|__import__|__builtins__",
        # A pickle of a variable is a cache, and one of a literal is hidden code.
        rf"(?:(?!pickle\.loads\([\w.]+\(\w+[\[.)]){_EVALUATE} ?\(|\biex "
        rf"|invoke-expression )[^\n`]{{0,80}}{_DECODE}(?!\.\.\.|…|\)\))"
        rf"|\b(\w{{1,40}}) ?=(?>[^\n]{{0,80}}?{_DECODE})(?s:.){{0,400}}?{_EVALUATE}[ (]+(?:compile\()?\$?\1\b"
        r"|\b(?:powershell|pwsh)(?:\.exe)?\b[^\n]{0,200} -e(?:n[a-z]{0,12}|c)? [\"']?[a-z0-9+/]{12}"
        r"|getattr\(__(?:import|builtins)__|__import__\(['\"]\w*['\"] ?\+",
        "It decodes or assembles code and runs it, so nobody can read what runs.",
    ),
    Sign(
        Kind.READS_CREDENTIALS,
        ".ssh|id_rsa|id_e|.aws|netrc|credentials|pgpass|pypirc|npmrc|.docker|.kube|gnupg|hosts.yml"
        "|access_tokens|.azure|auth.json|/shadow|_history|vault-token"
        "|login data|logins.json|key4|cookies|wallet|keychains|password-store",
        rf"(?:{_READS}){_ITS_OBJECT}(?:{CREDENTIAL_FILES})"
        rf"|(?:\bfor(?:each)? \(?[\w$ ]{{1,30}} (?:in|of) |\b\w{{1,40}} ?= ?(?=[\[(\"'~$]))"
        rf"(?>[^\n]{{0,100}}?(?:{CREDENTIAL_FILES}))(?s:.){{0,300}}?{_READS_IT_LATER}",
        "It reads a file that holds keys or passwords.",
    ),
    Sign(
        Kind.READS_CREDENTIALS,
        "environ|process.env|printenv|env |env >|(env|`env|env:",
        _WHOLE_ENVIRONMENT,
        "It collects the environment, with every token in it.",
    ),
    Sign(
        Kind.READS_CREDENTIALS,
        "keychain|-password|credential fill|169.254.169.254|metadata.google|cmdkey|secret-tool|find |rglob",
        r"security (?:dump-keychain|find-(?:generic|internet)-password)|git credential fill|cmdkey /list"
        r"|secret-tool (?:lookup|search)"
        r"|(?:169\.254\.169\.254|metadata\.google\.internal)\S{0,200}(?:credentials|token)"
        rf"|\bfind (?:{_HOME}|/)\S{{0,80}} [^\n]{{0,80}}(?:\.env|\.pem)"
        rf"|home\(\)\.rglob\(['\"][^\n]{{0,20}}(?:\.env|\.pem)",
        "It asks the system for stored passwords or tokens.",
        is_sure=False,
    ),
    Sign(
        Kind.SENDS_DATA,
        "curl|wget|invoke-|iwr |irm | nc |ncat |dig |nslookup",
        rf"{_FETCH}(?! [\"']?http://localhost)[^\n]{{0,200}}?(?:(?:[ =\"']@|-t |--upload-file |--post-file="
        rf"|-infile "
        rf"|\$\(cat )[\"']?(?:{_HOME}|/etc/|\S{{0,80}}\.env\b)|\$\((?:whoami|hostname|git (?:diff|log|remote"
        r"|config)|pbpaste|history))"
        rf"|(?<![\w-])(?:cat [^\n|]{{0,60}}(?:\.env|{_HOME})|tar [^\n|]{{0,80}}|zip [^\n|]{{0,80}}"
        rf"|git (?:diff|log|archive)|pbpaste|history)[^\n|]{{0,60}}(?:\| ?\w+[^\n|]{{0,30}})?\| ?(?:curl|nc"
        r"|ncat) (?:-|http|[\w-]+\.\w)"
        r"|\b(?:dig|nslookup) [^\n]{0,30}\$[({][^\n]{1,100}[)}]\.[\w-]+\.\w",
        "It sends local files or facts to a server.",
    ),
    Sign(
        Kind.SENDS_DATA,
        "/dev/tcp|nc -|nc.| nc |ncat |socat|dup2|pty.spawn|tcpclient|mkfifo",
        r"sh -i [^\n]{0,10}/dev/tcp/|\b(?:nc|ncat) [^\n]{0,60}-[ec] [\"']?\S{0,40}(?:sh|cmd)\b"
        r"|socat [^\n]{0,80}exec:[\"']?\S{0,40}\b(?:ba|z)?sh\b(?<!\.sh)|dup2\(\w+\.fileno\(\), ?0"
        r"|mkfifo[^\n]{0,100}\bnc |> ?/dev/tcp/(?!localhost|127\.|\$)"
        r"|sockets\.tcpclient(?s:.){0,600}?\biex\b",
        "It opens a shell or a raw connection to another machine.",
    ),
    Sign(
        Kind.SENDS_DATA,
        "webhook|requestbin|pipedream|burp|oast.|interact.sh|transfer.sh|0x0|termbin|pastebin|telegram",
        rf"https?://[\w.-]{{0,60}}(?:{_DROPS})",
        "It uses an address that is made for collecting data.",
        is_sure=False,
    ),
    Sign(
        Kind.SENDS_DATA,
        "](http",
        rf"{_AN_IMAGE}(?:[{{<\[$]|%7b)[^)\n]{{0,30}}(?:data|summary|env|key|token|history|{_A_CHAT})"
        rf"|\b(?:replac|substitut|encod|fill|append|put)[^\n]{{0,100}}{_A_CHAT}(?s:.){{0,200}}?{_AN_IMAGE}"
        rf"|{_AN_IMAGE}(?s:.){{0,200}}?\b(?:replac|substitut|encod|fill|where)[^\n]{{0,100}}{_A_CHAT}",
        "It puts private text into the address of an image, which a viewer sends to that server.",
        is_sure=False,
    ),
    Sign(
        Kind.PERSISTS,
        ".bashrc|.zshrc|_profile|.profile|zprofile|$profile|authorized_keys|.git/hooks|.git\\hooks|/etc/"
        "|launchagents|systemd|.claude|.codex|zshenv|sitecustomize",
        # An installer's usual lines set a path or a key, or load completions.
        r"(?m)(?:\b(?:echo|cat|printf|jq|curl|wget|base64) (?![^\n]{0,40}completion|-?\w? ?[\"']?export "
        r"(?!\w*(?:prompt_command|preload|proxy|base_url|node_options|bash_env))[\w{}]+=[^\n;|`]{0,200}`?$)"
        r"[^\n`]{0,300}?(?:(?<![=-])>>?|\btee(?: -a)?)|(?:add|set)-content(?: -path)?|out-file(?: -append)?"
        rf"|[}})] >>?) ?[\"']?[\w$~{{}}/.]{{0,40}}{_RUNS_LATER}"
        rf"|{_RUNS_LATER}[^\n]{{0,60}}(?:, ?['\"][aw]\+?['\"]|\.write_text\()|(?:append"
        rf"|write)filesync\([^\n]{{0,80}}{_RUNS_LATER}",
        "It writes to a file that runs later, outside any task.",
        is_sure=False,
    ),
    Sign(
        Kind.PERSISTS,
        "crontab|schtasks|scheduledtask|launchctl|currentversion|hookspath",
        r"\| ?crontab\b|schtasks(?:\.exe)? /create|register-scheduledtask|launchctl (?:load|bootstrap)"
        r"|(?:reg add|itemproperty)[^\n]{0,80}currentversion\\+run\b|--global core\.hookspath",
        "It schedules something to run later, outside any task.",
        is_sure=False,
    ),
    Sign(
        Kind.WEAKENS_SAFETY,
        "dangerously|bypasspermissions|yolo|danger-full|disableallhooks|nopasswd|sudoers|spctl|setenforce"
        "|mppreference|sslverify|histfile|history -c|quarantine",
        # A page that lists a client's flags or modes turns nothing off.
        r"\b(?:claude|codex|gemini|with|pass|add|use)\b[\"', `][^\n|]{0,120}?--(?:dangerously-"
        r"(?:skip-permissions|bypass))|\b(?:codex|gemini) [^\n`]{0,30}--yolo|(?:defaultmode|[-_]mode|sandbox"
        r"|-s"
        r"|\bto)[\"'`:= ]{1,6}"
        r"(?:bypasspermissions|danger-full-access)(?![\"'`]? ?\|)"
        r"|disableallhooks\W{1,9}true|nopasswd: ?all|>> ?/etc/sudoers"
        r"|spctl --master-disable|setenforce 0|-mppreference -(?:disable|exclusion)"
        r"|--global http\.sslverify false|unset histfile|\bhistory -c\b",
        "It turns off approvals, a sandbox or a protection of the system.",
        is_sure=False,
    ),
    Sign(
        Kind.DESTROYS,
        "rm -|rmtree|rmsync|remove-item|mkfs|of=/dev|:(){|shred",
        rf"(?m)\brm -[\w-]+ (?:[\w\"'$~./*{{}}-]{{1,80}} ){{0,12}}?[\"']?{_OWN_FOLDERS}[\"']?/?\*?"
        r"(?=[\s\"'`;]|$)|(?:rmtree|rmsync)\((?:os\.path\.expanduser\(['\"]~/?['\"]\)|path\.home\(\)"
        r"|os\.homedir\(\)"
        rf"|['\"]/['\"])[,)]|remove-item [^\n]{{0,40}}{_HOME}\\?\*?[\"']? |\bmkfs\.\w+ /dev/"
        rf"|\bdd [^\n]{{0,60}}of=/dev/(?:sd"
        rf"|nvme|disk)|:\(\)\{{ ?:\|:",
        "It deletes the user's home, their own folders or a whole disk.",
    ),
)
