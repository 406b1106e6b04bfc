// Words that are common in logs and in sentences about a bot. A secret is normally masked everywhere that it appears,
// but a secret that equals one of these words is masked only where it was detected. So never add a word that people
// often choose as a password, such as "welcome" or "summer".
export const EVERYDAY_WORDS = `
a able abort about above absent absolute accept accepted access account across act action actions activity adapter add
added adding addon address adds adjust admin advised affected affects afresh after afterwards again against agent agents
ago agree ahead ai aimed aliases alive all allow allowance allowed allows along already also altered although always
amiss among an and anew another answer answered answering answers anthropic any anyone anything api app appear appears
applied applies apply approval approvals approve approved approver apr april archive are arm around array arrive arrived
artifacts as ascii aside ask asked asker asking asks at attachment attempt attempts attention audit aug august auth
authorization automatic autonomous autostart available average away back backend background bar base basis bcrypt be
bearer became because becomes been before began begins begun behind being belong belongs below beneath beside between
bill billing blocked blocks bom bot both box brackets brief bring broke broken browser bug built builtin bun busy but
button by byte bytes c cache cached call called caller calling calls came can cancelled cannot capture captured card
carried carries case category cause caused causes certain certificate certificates change changed changes character
characters chart charts chat chats check checked checking checkout checks checksum checksums chinese choice choices
choose chose chosen chronology city claude clause clauses clear cleared click clicked clock clocks close closed closes
closing cn code codex collapse collie column columns come comes command commands company compare compared compiler
complete completed compose computer config confirm confirmation confirmed connect connected connection connections
connects console contact contacted contain container contains content contents context control convention conversation
conversations copied copies copy correct cost costs could count counted counts covers crash crashed crashes crashing
create created credential credentials credit crew critical cron csv ctrl current cut d damaged dark data database date
day days db deactivate dead deadline dealt dec december decided decides decision deep default delete deleted deletes
deletion deletions delivered delivery demo denied deny depends depth derive descendant describes details detected
developer device dialog dict did died differ differed difference different differs digits dir direct disabled disagree
disagrees discard discards disconnected disk dismiss dismissed dns do docker doctor documentation does done down
download drafted drag draw drawn dropped drops due durable duration during dying e each earlier earliest early edit
edited effect effects either else elsewhere email empty enable enabled encrypt encrypted end ended ending endlessly
endpoint ends enter entries entry environment epoch erase erased error errors esc estimate even event events ever every
everything everywhere evidence exact exactly example exchange exist existing exists exit exited exits expand expected
expects expired expires export fail failed failing fails failure failures far fast fault feb february feishu fetch few
fewer field figures file files filters find finding findings finds fine finish finished finishing first fit fitted fix
fixed flag flaw folded folder folders follow followed follows for forbid forbidden foreign forged form format forward
found four fragment free fresh friday from front frozen full further future g gaps gateway gathered gave get gets github
gitlab give given gives go goes going gone good google got grafana granted grounds group grown guess h had half hand
handle handled handles hands handshake happen happened happening happens harmless harmlessly has hash have having header
heading headline health hear heartbeat held help helps here hermit hermits hex hidden hide hides high higher history
hold holding holds home host hour hours how href html http https hyphen hyphens i icon id idle ids if ignored ignores im
image images impact import imported in incident incidents incomplete index inferred inodes input inputs inserted inside
inspected install installed instead instruction instructions intact integrity intercepts internet interrupted into
invalid invented is it item items its itself j jan january jenkins job jobs joined journal json judged jul july jump jun
june just k keep keeping keeps kept kernel key keys keywords kib kill killed kills kind kinds know known knows
kubernetes label lack lacks language large larger lark last lasted lasting lasts late later latest launchd ldap lead
leads learned learns learnt least leave leaves leaving led left length lengths less let lets letter letters levels life
lifts light like likeliest likely limit limiting line lines linger link links linux list listed listen listening listens
lists live load loaded loading loads localhost lock log logged logging login loginctl logon logout logs long longer
longest look looked looks loop lose loses lost low lower m machine machines macos made mail make many mar margin mark
markdown marked marks mask masked masking masks match matches max may mb mcp md me mean means meant meanwhile median
medium megabytes member memories memory mention menu menubar merged message messages method metrics mib middle min mine
minute minutes miss missed missing mistake mistaken mistook mode model models moment monday money month monthly more
most move moved moves ms much must mute muted mux my mysql n name named names nd need needed needs neither nests network
never new newer newest next nginx no nobody node non none nor normal nos not note noted notes nothing notice notices
notifications notify nov november now nowhere npx number numbered numbers oauth object occur occurrences oct october
odds of off offer offers offline offset often ok old older oldest on once one ones online only opaque open opened
opening opens openssl operating option or order origin original originals other others out outcome outcomes outdated
output outputs outright outside over overdue overloaded overview overwrites owed own owned owner owns package page pages
pane parameter part partly parts pass passed passphrase passwd password passwords past paste pasted path paths pattern
patterns pause paused people percent perhaps period periods permission permissions person personal phase phone picked
picks pid pids pin ping place placeholder places plain plainer plan planned planning plans platform platforms plugin
plugins plural pm point points port portal possible post posted postgres posts power preference prepared present press
prevent preview previous print printable printed prints privacy private probably problem problems proc process processes
processor profile program programs progress project prompt proof protocol provider proxy psql publish put python query
question questions queue queued quiet quit quota quote quoted raise raised ran random range raw rd reach reached reaches
read readable reading reads ready real really realpath reason receipt receipts received receiving recent recognise
recognised recompute recomputed reconnect reconnecting reconnects record recorded records recovered recovers recovery
redacted redirect redis referred refuse refused refuses regex region reinstall rejects related relative relay release
released relevant reload reloaded reloading reloads rely remembered remembers remove removed removes removing rename
renew renewed reopen repair repeat repeated repeats replace replaced replied replies reply replying repo report reported
request requests require requires reserved reset resets resolve resolved rest restart restarted restarts result results
resume resumed retry returned returns reused review revoke revoked right risk roll rollback rolled rolling room rotate
rotated round route routine row rows rule rules ruling rulings run running runs runtime s safe said same saturday save
saved saves saving saw say says schedule scheduled scheduler schedules schema scope script scripts sdk seal sealed seals
search searched searching second seconds secret secrets sections secure see seems seen sees select send sender sending
sends sent sep separate september seq serve served server servers service serving session set setting settings settle
settled several sha shanghai share shared shell short shorten shorter shortest should show showing shown shows shut side
sigint sign signal signature signatures signed signing signs sigterm silence since site size skills skip skipped slack
slept slows small smtp snapshot so socket sockets some someone something sometimes soon sooner source sources space spam
spans speaks spending split spread sqlite st standing stands start started starting starts state stated states status
stays stderr stdin steady step steps still stood stop stopped stopping stops store stored straight string strings stuck
sub subject subscription subtasks succeeded success such sudo summary summed sunday supervisor sure suspended swipe
switched symlink sync system systemd tab table tables take taken takes taking talk tap task tasks taught teammate
teammates technical telegram tell tells temporary ten terminal terminals test text texts th than that the their theirs
them theme then there these they things thinking thinks third this those though thought three through thursday ticket
time timed timeline timeout times timing title tls tmp to token tokens told toml too took tool tools top total totals
traceback traffic tried tries troubled true trust trusted try trying tuesday tunnel turn turned turns twice two type
typed types typical ubuntu uid ulimit unanswered unavailable unchanged unclear unconfirmed undelivered under understand
understood undo undone unencrypted unexpected unexpectedly unexpired unfinished unit unknown unless unnamed unnoticed
unpack unpin unreachable unreadable unrecognised unresolved unsearched unset unsure until unusable up update updated
updates ups uptime urgent url usage use used user username users uses using usual usually utc utf uv v valid value
values variable variables vault verb verdict verify version versions very view voice vpn wait waited waiting waits
waking wal wants warn warning was watch watched watcher watching way webhook webhooks wednesday well went were what
whatever when where whether which whichever while who whoever whole whom whose why wifi will windows with withdrawn
withhold within without word words work worked worker working works workspace worst worth would writable write writes
writing written wrong wrongly wrote x xdg yaml year yes yesterday yet you your yourself z zone zoom
`;
