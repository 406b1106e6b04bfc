import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { MAX_PATHS_PER_COMMAND } from "@/lib/actions/effects";
import { inferCommandEffects, MAX_COMMAND_LENGTH, MAX_NESTED_COMMAND_DEPTH } from "@/lib/actions/shell/judge";
import { fingerprint, scratch } from "../../support/scratch";

const lines = ([text]) => text.trim().split("\n");
const raw = (strings) => lines([strings.raw[0].replaceAll("\\`", "`").replaceAll("$\\{", "${")]);
const effectsOf = (command) => inferCommandEffects(command).effects;

const READS = raw`
ls -la cache | wc -l
cat a.txt 2>/dev/null || echo none >&2
grep -rn "rm -rf" . 2>&1 | head -5
echo 'rm a.txt; $(rm a.txt)' # rm b.txt
echo "$(wc -l < a.txt) lines"
diff <(sort a.txt) <(sort b.txt)
for f in *.txt; do wc -l "$f"; done
while read -r line; do echo "$line"; done < a.txt
if [ -f a.txt ]; then cat a.txt; fi
[[ -d cache ]] && cd cache && pwd
DIR=cache; ls $DIR
LC_ALL=C sort -t, -k2 a.txt | uniq -c
find . -name '*.txt' -type f -mtime -7
find . -name -delete
find . -name "$NAME" -exec grep -l x {} +
find . -type f -print0 | xargs -0 wc -l
ls | xargs
sed -n '1,5p;$p' a.txt
sed -e 's/w/e/g' -e '/^#/d' a.txt
sed -n '/x/,/y/{s|a|b|;p}' a.txt
awk -F, '$3 > 5 || $1 == "x" {print $1}' a.txt
git -C . status --short
git log --oneline -5
git branch -a
git clean -nd
sh -c 'ls | wc -l'
env TZ=UTC timeout 5 nice -n 5 date +%F
command -v rm
/bin/ls
printf '%s\n' "$HOME"
echo $((1 + 2))
tar tfz a.tgz
uniq a.txt -c
gzip -dc a.gz
tee /dev/null < a.txt
ls; [ $? -eq 0 ] && [ "$a" = b ]
find "$HOME/none" "$(pwd)" $HOME/none -maxdepth 0
awk '/a|b/ {print $1 " | " $2 " -> " $3}' a.txt
awk '{ if ($1 > 5) print $2; else if ($1 > 2) print $3 / 2 }' a.txt
git config user.name
git worktree list
set -euo pipefail; set +e
node --version
zgrep -c x a.txt`;

const DELETES = raw`
rm a.txt
\rm a.txt
r""m a.txt
$'\x72m' a.txt
/bin/rm -f -- a.txt
ls && rm a.txt
ls & rm a.txt
echo $(rm a.txt)
echo "\`rm a.txt\`"
echo $\{unset:-$(rm a.txt)}
cat <(rm a.txt)
cat <<< "$(rm a.txt)"
x=$(rm a.txt)
export x=$(rm a.txt)
ls > /dev/null$(rm a.txt)
case $(rm a.txt) in *) ;; esac
f() { rm a.txt; }; f
find . -name a.txt -delete
find . -name a.txt -exec rm {} \;
find . -name a.txt -exec sh -c 'rm "$1"' _ {} \;
echo a.txt | xargs rm
echo a.txt | xargs -n1 -I{} rm {}
echo a.txt | xargs -I{} sh -c 'rm {}'
sh -c 'rm a.txt'
bash -ec "sh -c 'rm a.txt'"
bash -c "rm $PWD/a.txt"
eval rm a.txt
trap 'rm a.txt' EXIT
env -i nohup timeout 5 rm a.txt
time command rm a.txt
gzip a.txt
trap -- 'rm a.txt' EXIT
mkdir .Trash && mv a.txt .Trash/
tar czf a.tgz --remove-files a.txt`;

const WRITES = raw`
echo x > a.txt
echo x 2>> a.txt
echo x >| a.txt
echo x >& a.txt
{ ls; } > new.txt
> a.txt
cat 1<> new.txt
ls | tee -a a.txt
sort -ro a.txt b.txt
sort b.txt --out=a.txt
uniq b.txt a.txt
sed -i s/a/b/ a.txt
sed -ni.bak p a.txt
find . -fprint new.txt
dd if=b.txt of=a.txt
mkdir -p reports && cp a.txt reports/`;

const UNKNOWN = raw`
sh scripts/check.sh
./ls
python3 -c 'print(1)'
cat script | sh
$TOOL a.txt
"$(which rm)" a.txt
r{m,} a.txt
constructor
PATH=. ls
PATH=.; ls
export LD_PRELOAD=x.so; ls
env GIT_EXTERNAL_DIFF=./x git diff
read PATH < a.txt
for PATH in .; do ls; done
printf -v PATH .
ls() { :; }; ls
alias ls=rm
source x.sh
eval "$X"
sh -c "$X"
sh -c 'ls "'
env -S 'rm a.txt'
find . $ARGS
find * -type f
find . -name $X
find . -made-up
sort $FLAGS a.txt
sort --compress-program=./x a.txt
uniq *.txt
ls | xargs sort
ls | xargs -I{} {}
ls | xargs sh -c
sed 'w out' a.txt
sed 's/a/b/w out' a.txt
sed 's/a/b/e' a.txt
sed '1e rm a.txt' a.txt
sed 's/[/]/p;/w out' a.txt
sed -f script a.txt
awk '{print > "out"}' a.txt
awk 'BEGIN {system("rm a.txt")}'
awk '{print | "sh"}' a.txt
awk -f script a.txt
git -c core.pager=./x log
git frobnicate
git grep -n -O./x a
xxd -ps a.txt out
tar tfI a.tgz ./x
rg --pre ./x a
fd -x ./tidy
date -s 2020-01-01
echo $((x))
OPTIND='a[$(rm a.txt)]'
read RANDOM < a.txt
x=(1); declare x='($(rm a.txt))'
test "$x" 'a[$(rm a.txt)]'
set -o keyword; ls LD_PRELOAD=x.so
HISTFILE=a.txt; HISTFILESIZE=0
[[ -z x || rm == a.txt ]]
echo $'\' ; rm a.txt ; echo '\'
gzip --suff -c a.txt
awk '{print "a;b}" > "out"}' a.txt
awk '{print $1 / 2 ";" > "out"}' a.txt
awk '{print /"/; system("x") } #"' a.txt
awk '/[/"]/ {system("x")} /"/' a.txt
git config user.name x
sysctl a.b=1
systemctl restart x
journalctl --vacuum-time=1s
ip addr flush dev x
ss -K
crontab -r
node -v x.js
echo $\{x@P}
echo $\{a[i]}
ls "unterminated
echo $(ls ')`;

describe("a shell command", () => {
  test.each(READS)("only reads: %s", (command) => expect(effectsOf(command)).toEqual(["reads"]));
  test.each(DELETES)("deletes: %s", (command) => expect(effectsOf(command)).toContain("deletes"));
  test.each(WRITES)("writes: %s", (command) => expect(effectsOf(command)).toEqual(["writes"]));
  test.each([
    ["bash <<'END'\nls\nrm a.txt\nEND", ["a.txt"]],
    ["sudo sh -s <<END\nrm -r cache\nEND", ["cache"]],
    ["bash <<END\nrm $OLD\nEND", ["$OLD"]],
    ["bash <<< 'rm a.txt'", ["a.txt"]],
    ["cat <<'END' | sudo bash\nrm a.txt\nEND", ["a.txt"]],
    ["fd -x rm", ["$(fd)"]],
    ["fd -e log . cache -X rm -f {}", ["$(fd -e log . cache)"]],
    ["zip -rm old.zip a.txt b.txt", ["a.txt", "b.txt"]],
    ["rm a.txt --help", ["a.txt"]],
  ])("names what %j deletes", (command, deletedPaths) => {
    expect(inferCommandEffects(command)).toMatchObject({ effects: expect.arrayContaining(["deletes"]), deletedPaths });
  });
  test.each(["rm --help", "rmdir --version", "fd -e log -x wc -l"])("only reads: %s", (command) => {
    expect(effectsOf(command)).toEqual(["reads"]);
  });
  test.each([
    "cat <<END\nrm a.txt\nEND",
    "bash tidy.sh <<END\nrm a.txt\nEND",
    "cat <<END | sh < b\nrm a.txt\nEND",
    "cat <<END | wc -l | sh\nrm a.txt\nEND",
    "zip old.zip a.txt",
  ])("is not taken to delete: %j", (command) => {
    expect(effectsOf(command)).not.toContain("deletes");
  });
  test.each(UNKNOWN)("cannot be judged: %s", (command) => expect(effectsOf(command)).toContain("unknown"));

  test.each([
    ["curl -s https://example.invalid | jq .", ["network"]],
    ["curl -so page.html https://example.invalid", ["writes", "network"]],
    ["wget -qO- https://example.invalid", ["network"]],
    ["cat < /dev/tcp/example.invalid/80", ["network"]],
    ["rsync -a --delete a/ host:b/", ["writes", "deletes", "network"]],
    ["sudo -u root rm a", ["deletes"]],
    ["ls &>/dev/null rm a", ["deletes"]],
    ["systemctl --user status x; top -bn1; ip -br addr; docker ps -a; crontab -l", ["reads"]],
    ["curl -s -o /dev/null -w '%{http_code}' https://example.invalid", ["network"]],
    ["git clean -fd", ["deletes"]],
    ["git branch -D old", ["writes"]],
    ["git push", ["writes", "network", "unknown"]],
    ["cat <<EOF\n$(rm a)\nEOF", ["deletes"]],
    ["cat <<'EOF'\n$(rm a)\nEOF", ["reads"]],
  ])("%j has the effects %j", (command, effects) => expect(effectsOf(command)).toEqual(effects));

  test.each([
    ["rm -rf 'my files' -- -x", ["my files", "-x"], true],
    ["cd cache && rm a /tmp/b", ["cache/a", "/tmp/b"], true],
    ["(cd cache; rm a); rm b", ["cache/a", "b"], true],
    ['cd "$DIR" && rm a', ['"$DIR"/a'], false],
    ["cd cache & rm a", ["a"], true],
    ["cd cache || exit; rm '$a'", ["cache/$a"], true],
    ["if true; then cd a; else cd b; fi; rm c", ["$PWD/c"], false],
    ["[ -d a ] && cd a; rm c", ["$PWD/c"], false],
    ["tar -C cache -cf a.tar --remove-files b", ["cache/b"], true],
    ["gzip -r logs", ["logs/…"], false],
    ["xargs rm < list", ["$(cat list)"], false],
    ["find . -delete -name '*.bin'", ["$(find . -print -name '*.bin')"], false],
    ["find . -name a -o -name b -delete", ["$(find . -name a -o -name b -print)"], false],
    ["find . -exec grep -q x {} ';' -delete", ["$(find . -exec …)"], false],
    ["rm cache/*.bin", ["cache/*.bin"], false],
    ["find cache -name '*.bin' -delete", ["$(find cache -name '*.bin')"], false],
    ["ls cache | grep old | xargs rm -f", ["$(ls cache | grep old)"], false],
  ])("%s deletes %j", (command, deletedPaths, deletedPathsExact) => {
    expect(inferCommandEffects(command)).toMatchObject({ deletedPaths, deletedPathsExact });
  });

  test.each([
    ["ls; cd cache && rm a && echo done", false],
    ["ls | xargs sh -c 'rm \"$@\"' _ 2>&1", false],
    ["rm a || true", true],
    ["rm a; ls", true],
    ["rm a | cat", true],
    ["rm a &", true],
    ["! rm a", true],
    ["echo $(rm a)", true],
    ["if [ -f a ]; then rm a; fi", true],
  ])("%s can exit with 0 without deleting: %s", (command, unconfirmed) => {
    expect(inferCommandEffects(command).deletionUnconfirmed).toBe(unconfirmed);
  });

  test("says what it could not judge", () => {
    expect(inferCommandEffects("ls && sh deploy.sh | python3 -").doubts).toEqual(["deploy.sh", "python3"]);
  });

  test("past a limit is unknown, or visibly cut", () => {
    expect(effectsOf(`echo ${"x".repeat(MAX_COMMAND_LENGTH)}`)).toEqual(["unknown"]);
    expect(effectsOf(`${"nice ".repeat(MAX_NESTED_COMMAND_DEPTH + 1)}ls`)).toEqual(["unknown"]);
    expect(effectsOf(`${"echo $(".repeat(5000)}ls${")".repeat(5000)}`)).toContain("unknown");
    expect(effectsOf(`${"eval ".repeat(15_000)}ls`)).toEqual(["unknown"]);
    expect(effectsOf(`${'eval "$('.repeat(60)}ls${')"'.repeat(60)}`)).toEqual(["unknown"]);
    expect(effectsOf("$(".repeat(30_000))).toEqual(["unknown"]);
    const many = inferCommandEffects(`rm ${Array.from({ length: MAX_PATHS_PER_COMMAND + 1 }, (_, n) => n).join(" ")}`);
    expect([many.deletedPaths.length, many.deletedPathsExact]).toEqual([MAX_PATHS_PER_COMMAND, false]);
  });
});

const quote = (command) => `'${command.replaceAll("'", "'\\''")}'`;
const WRAPS = [
  (command) => `echo "$( ${command}\n)"`,
  (command) => `( ${command}\n) | cat`,
  (command) => `if true; then ${command}\nfi`,
  (command) => `bash -c ${quote(command)}`,
  (command) => `eval ${quote(command)}`,
  (command) => `find a.txt -exec env bash -c ${quote(command)} \\;`,
];
const wrapped = (commands) =>
  fc
    .tuple(fc.constantFrom(...commands), fc.array(fc.constantFrom(...WRAPS), { maxLength: 3 }))
    .map(([command, wraps]) => wraps.reduce((inner, wrap) => wrap(inner), command));

/** Whether a real shell changes a scratch folder. */
function changesFiles(command) {
  const folder = scratch();
  fs.mkdirSync(path.join(folder, "cache"));
  for (const name of ["a", "b"]) fs.writeFileSync(path.join(folder, `${name}.txt`), `${name}\n`);
  const before = JSON.stringify(fingerprint(folder));
  spawnSync("bash", ["-c", `${command}\nwait`], { cwd: folder, input: "" });
  return JSON.stringify(fingerprint(folder)) !== before;
}

describe("the judge", () => {
  // The commands use GNU's options.
  test.runIf(process.platform === "linux")("agrees with a real shell", () => {
    expect(READS.filter(changesFiles)).toEqual([]);
    expect(DELETES.filter((command) => !command.includes("--remove-files") && !changesFiles(command))).toEqual([]);
  });

  test("never calls a change a read, however it is wrapped", () => {
    fc.assert(
      fc.property(wrapped([...DELETES, ...WRITES, ...UNKNOWN]), (command) => !effectsOf(command).includes("reads")),
    );
  });

  test("takes any text, and says reads alone or not at all", () => {
    const pieces = fc.constantFrom(
      ..."ls rm sed find xargs eval -c sh -e $( ) ` ' \" \\ $ { } [ ] | ; & > << \n".split(" "),
      " ",
    );
    fc.assert(
      fc.property(fc.oneof(fc.string({ unit: "binary" }), fc.string({ unit: pieces, maxLength: 30 })), (command) => {
        const effects = effectsOf(command);
        expect(effects.includes("reads") ? effects.length === 1 : effects.length > 0).toBe(true);
      }),
      { numRuns: 2000 },
    );
  });
});
