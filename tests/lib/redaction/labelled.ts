// A model-labelled set of tool output, configuration and chat. Every secret is invented, and is put together at run
// time so that no scanner takes this file for a leak. In a template, § is a generated password, ¶ a generated key,
// ¤ a password that is an ordinary word, and ± a password in base64.
import { createHash } from "node:crypto";

function generated(seed, length, alphabet = "ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz0123456789") {
  const bytes = createHash("shake256", { outputLength: length }).update(String(seed)).digest();
  return Array.from(bytes, (byte) => alphabet[byte % alphabet.length]).join("");
}

const WORDS = ["sunflower", "marmalade", "Tangerine", "wintergreen", "porcupine"];
const VALUES = {
  "§": (n) => `${generated(n, 6)}7k${generated(-n, 5)}`,
  "¶": (n) => `${generated(n, 20)}4q${generated(-n, 18)}`,
  "¤": (n) => WORDS[n % WORDS.length],
  "±": (n) => Buffer.from(generated(n, 14)).toString("base64"),
};

const k8s = (body) => `apiVersion: v1\n${body}\nkind: Secret\nmetadata:\n  name: shop\ntype: Opaque`;

const TEMPLATES = {
  environment: [
    ...["DB_PASSWORD=¤", "export PGPASSWORD='¤'", "OSS_SK=¶", "VOLC_SK=§", "DBPASS=¤", "SMTP_PASS=¤", "FTPPASS=§"],
    ...["REDIS_AUTH=¤", "PROXY_AUTH=shop:§", "GITHUB_PAT=¶", "AZURE_DEVOPS_PAT=¶", "MYSQL_PWD=¤", "ADMIN_PW=¤"],
    ...["JWT_SECRET=¤", "SECRET_KEY_BASE=¶", "MAPS_KEY=¶", "TOKEN_PROD=¶", "PASSWORD_ADMIN=§", "HASH_SALT=§"],
    ...["AWS_SECRET_ACCESS_KEY=¶", "docker run -e MARIADB_ROOT_PASSWORD=¤ -d mariadb", "ENV NPM_TOKEN=¶"],
    ...['Environment="API_TOKEN=¶"', 'declare -x SESSION_SECRET="¤"', '$env:DB_PASS = "¤"', "set APP_PASSWD=¤"],
    ...["HOME=/root\r\nMAIL_PASSWORD=¤\r\nLANG=C", '"Env": ["PATH=/bin", "RABBITMQ_DEFAULT_PASS=¤"]'],
  ],
  yaml: [
    k8s("data:\n  url: ±"),
    k8s("data:\n  username: YWRtaW4=\n  config.json: ±"),
    k8s("stringData:\n  greeting: ¤"),
    k8s("stringData:\n  app.conf: |\n    first line\n    ¤ again"),
    "kind: Secret\ndata:\n  tls.crt: AAAA\n  ca: ¶",
    "items:\n- apiVersion: v1\n  data:\n    dsn: ±\n  kind: Secret\n- data:\n    mode: fast\n  kind: ConfigMap",
    "apiVersion: v1\ndata:\n  dsn: ±",
    JSON.stringify({ stdout: k8s("data:\n  url: ±") }),
    "env:\n  - name: DB_PASSWORD\n    value: ¤",
    'env:\n- name: LOG_LEVEL\n  value: info\n- name: API_TOKEN\n  value: "¤"',
    "env:\n  - value: ¤\n    name: SMTP_PASS",
    "- name: ADMIN_PASSWORD\n  value: open the ¤ gate",
    "spring:\n  datasource:\n    username: shop\n    password: ¤",
    "auth:\n  password: my ¤ hat # rotate",
    "client_secret: ¤",
    "db:\n  password: >-\n    ¤",
    "api_keys:\n  - ¶",
    "users:\n- name: admin\n  user:\n    token: ¶",
    "    client-key-data: ¶¶",
    "environment:\n  - POSTGRES_PASSWORD=¤",
    "ansible_become_pass: ¤",
  ],
  json: [
    '{"apiVersion":"v1","data":{"a":"YQ==","url":"±"},"kind":"Secret"}',
    JSON.stringify({ kind: "Secret", data: { "x.pem": "¶" } }, null, 2),
    JSON.stringify(JSON.stringify({ data: { url: "¤" }, kind: "Secret" })),
    '{"name":"DB_PASSWORD","value":"¤"}',
    '{"value":"¤","name":"DB_PASSWORD"}',
    '{"Name": "/prod/db/password", "Type": "SecureString", "Value": "¤"}',
    '[{"ParameterKey":"MasterUserPassword","ParameterValue":"¤"}]',
    '{"key": "DEPLOY_TOKEN", "protected": true, "value": "¤"}',
    JSON.stringify(
      [
        { name: "REGION", value: "north" },
        { name: "API_KEY", value: "¤" },
      ],
      null,
      2,
    ),
    '{"SecretString": "{\\"username\\":\\"shop\\",\\"password\\":\\"¤\\"}"}',
    ...['{"auths":{"registry.example":{"auth":"¶"}}}', '{"access_token":"¶","token_type":"bearer"}'],
    ...['{"appSecret":"¤"}', "{'db_pass': '¤', 'port': 5432}", '{"ak":"shop","sk":"¶"}', '{"授权码":"¤"}'],
    ...['{"SecretAccessKey": "¶"}', '{"pwd":"§"}', '{"tenant_access_token":"¶","expire":7200}'],
  ],
  xml: [
    ...["<password>¤</password>", "<db-password>¤</db-password>", "<wsse:Password Type='Text'>¤</wsse:Password>"],
    ...['<property name="hibernate.connection.password" value="¤"/>', '<add key="SmtpPassword" value="¤" />'],
    ...['<property name="connection.password">¤</property>', '<entry key="api.token">¤</entry>'],
    "<property>\n  <name>fs.s3a.secret.key</name>\n  <value>¤</value>\n</property>",
    ...['<user username="tomcat" password="¤" roles="admin"/>', "<key>APIKey</key>\n<string>¤</string>"],
    ...["<secret><![CDATA[¤]]></secret>", '<property name="password">\n  <value>¤</value>\n</property>'],
  ],
  code: [
    ...["define('DB_PASSWORD', '¤');", 'define( "AUTH_KEY", "¤" );', "define('NONCE_SALT', '§');", "$db_pass = '¤';"],
    ...["'password' => '¤',", 'const apiKey = "¶";', 'password := "¤"', "connect(user='shop', passwd='¤')"],
    ...['os.environ["API_TOKEN"] = "¤"', 'os.environ.setdefault("DB_PASSWORD", "¤")', 'master_password = "¤"'],
    ...['variable {\n  name  = "DB_PASSWORD"\n  value = "¤"\n}', "[client]\nuser = shop\npassword = ¤"],
    ...["spring.mail.password=¤", "//registry.example/:_authToken=¶", "PresharedKey = ¶¶=", 'psk="§"'],
    ...["CREATE USER shop IDENTIFIED BY '¤';", "ALTER ROLE shop WITH PASSWORD '¤';", "requirepass ¤"],
  ],
  files: [
    "machine git.example login shop password ¤",
    "machine api.example\n  login shop\n  password ¤",
    "default login anonymous password ¤",
    ...["db.internal:5432:shop:shop:¤", "*:*:*:postgres:¤", "echo 'localhost:5432:*:shop:¤' >> ~/.pgpass"],
    "id,user,password\n1,ann,§",
    "+----+----------+\n| id | password |\n+----+----------+\n|  1 | § |",
    "shop:$6$salt$¶:19000:0:99999",
  ],
  addresses: [
    ...[
      "shop:¤@tcp(db.internal:3306)/shop",
      'sql.Open("mysql", "root:§@tcp(127.0.0.1)/a")',
      "DSN=shop:¤@unix(/run/my.sock)/a",
    ],
    ...[
      "jdbc:oracle:thin:scott/¤@db.internal:1521:orcl",
      "sqlplus scott/¤@orcl",
      "connect scott/¤@//db.internal:1521/xe",
    ],
    ...["expdp system/§@prod directory=dump", "postgres://shop:¤@db.internal/shop", "redis://:¤@cache:6379/0"],
    ...["mongodb+srv://shop:§@cluster.example/a", "jdbc:mysql://db/a?user=shop&password=¤&ssl=true"],
    ...["Server=db;User Id=sa;Password=¤;Encrypt=true", "https://api.example/v1?api_key=¶&q=1"],
    ...[
      "https://oauth2:¶@git.example/a.git",
      "https://oapi.example/robot/send?access_token=¶",
      "AccountName=a;AccountKey=¶==;",
    ],
  ],
  commands: [
    ...[
      "echo 'deploy:¤' | chpasswd",
      "echo root:¤ | sudo chpasswd",
      'chpasswd <<< "deploy:¤"',
      "chpasswd <<EOF\nann:first1\nbob:¤\nEOF",
    ],
    ...[
      "htpasswd -bc /etc/nginx/users ann ¤",
      "htpasswd -nbB ann '¤'",
      "openssl passwd -6 ¤",
      "openssl passwd -1 -salt xy ¤",
    ],
    ...["openssl enc -aes-256-cbc -k ¤ -in a -out b", "openssl pkcs12 -export -in a.pem -passout pass:¤"],
    ...["security add-generic-password -a ann -s shop -w ¤", "security unlock-keychain -p ¤ login.keychain"],
    ...[
      "security import a.p12 -P '¤'",
      "echo ¤ | passwd --stdin deploy",
      "mysqldump -uroot -p¤ shop",
      "sshpass -p ¤ ssh host",
    ],
    ...["curl -u ann:¤ https://api.example", "curl -H 'X-Api-Key: ¶' host", "curl -H 'Authorization: Bearer ¶' host"],
    ...[
      "redis-cli -a ¤ ping",
      "sqlcmd -S db -U sa -P ¤",
      "ldapsearch -x -D cn=admin -w ¤",
      "smbclient //nas/a -U ann%¤",
    ],
    ...[
      "keytool -list -storepass ¤",
      "rabbitmqctl add_user ann ¤",
      "kubectl create secret generic a --from-literal=password=¤",
    ],
    ...[
      "helm install db --set auth.rootPassword=¤",
      "tool --db-password ¤ run",
      JSON.stringify({ command: 'htpasswd -b users ann "¤"' }),
    ],
  ],
  listings: [
    'kind: Secret\ndata:\n  "url": ¤',
    "     1\tkind: Secret\n     2\tdata:\n     3\t  url: ¤",
    "+kind: Secret\n+data:\n+  url: ¤",
    "kind: SecretList\nitems:\n- data:\n    url: ¤",
    "+- name: DB_PASSWORD\n+  value: ¤",
    "name=DB_PASSWORD,value=¤",
    "oss_sk=¤",
    "machine localhost password ¤ login ann",
    "define('db_password', '¤');",
    "echo root:¤ | /usr/sbin/chpasswd",
  ],
  chat: [
    "授权码是¤",
    ...["邮箱授权码：¤", "QQ 邮箱的授权码是 §", "数据库密码是§，请登录", "密码: ¤", "账号 ann 密码 §", "root密码§"],
    ...["the password for the router is §", "my password is: ¤", "Use API key ¶ for it", "**Password:** ¤", "口令＝¤"],
  ],
  shapes: [
    ["sk", "ant", "api03", "¶¶"].join("-"),
    ["sk", "proj", "¶"].join("-"),
    ["ghp", "¶"].join("_"),
    ["glpat", "¶"].join("-"),
    ["xoxb", "1", "¶"].join("-"),
    ["sk", "live", "¶"].join("_"),
    ["AI", "za", "¶"].join(""),
    ["ey", "J¶.ey", "J¶.¶"].join(""),
    ["hf", "¶"].join("_"),
    ["https://hooks.slack.com", "services", "T0", "B0", "¶"].join("/"),
  ],
  /** Nothing marks these as secrets. */
  unmarked: ["log in as ann with §", "try ¶ instead", "ann / §", "the wifi password is ¤", "./deploy.sh prod ¶"],
};

export const SECRETS = Object.entries(TEMPLATES)
  .flatMap(([group, templates]) => templates.map((template) => ({ group, template })))
  .map(({ group, template }, n) => {
    const mark = /[§¶¤±]/.exec(template)[0];
    const secret = VALUES[mark](n + 1);
    return { group, secret, text: template.replaceAll(mark, secret) };
  });

export const HARMLESS = [
  ...["token = tokens[0]", "secret = secrets.token_hex(16)", "api_key: authentication_error", "token = next_token"],
  ...["SECRET_NAME=production", "TOKEN_TYPE=service", "MAX_TOKEN_COUNT=200000", "const token = response.data.token"],
  ...["ticket: INC0012345", "密码：至少八位", "InvalidToken: Unauthorized", "API key: rotated", "TOKEN_TTL=3600"],
  ...["Problem with the API key: authentication_error", "ticket: https://tracker.example/browse/OPS-1234"],
  ...["PASSWORD_MIN_LENGTH=12", "SECRET_FILE=/run/secrets/db", "TOKEN_URL=https://login.example/oauth/token"],
  ...["USE_AUTH=true", "API_AUTH=oauth2", "SSH_AUTH_SOCK=/tmp/ssh-agent.sock", "CACHE_BYPASS=always", "PWD=/srv/shop"],
  ...["OLDPWD=/srv", "GIT_ASKPASS=echo", "PRIMARY_KEY=id", "PUBLIC_KEY=fingerprint", "KEYBOARD=us", "PASSENGERS=4"],
  ...[
    "PATH=/usr/bin:/bin",
    "COMPAT=legacy",
    "TASK=cleanup",
    "DISK=nvme0n1",
    "AUTHOR=Ann",
    `DB_PASSWORD=\${DB_PASSWORD}`,
  ],
  ...["DB_PASSWORD=", 'password: "{{ vault_password }}"', "password: <your password>", "API_KEY=$(cat key.txt)"],
  ...[
    "max_tokens: 4096",
    '{"input_tokens": 1523, "output_tokens": 88}',
    '{"token_type": "Bearer", "expires_in": 3600}',
  ],
  ...["tokenizer: cl100k_base", "secretName: shop-tls", "automountServiceAccountToken: false", "credentials: include"],
  "kind: ConfigMap\ndata:\n  mode: production\n  greeting: aGVsbG8gdGhlcmU=",
  "env:\n  - name: LOG_LEVEL\n    value: debug\n  - name: DB_PASSWORD\n    valueFrom:\n      secretKeyRef:\n        name: db-secret\n        key: password\n  - name: REGION\n    value: north",
  '[{"name":"DB_PASSWORD","valueFrom":"store"},{"name":"MODE","value":"production"}]',
  ...[
    '{"name":"TOKEN_TYPE","value":"service"}',
    '{"data":{"status":"done","items":3}}',
    '{"key":"title","value":"Orders"}',
  ],
  ...['<property name="timeout" value="30"/>', '<input type="password" name="password" placeholder="Password">'],
  ...[
    "<token></token>",
    "<label>Password</label>",
    "define('DB_HOST', 'localhost');",
    "fields = ('password', 'email')",
  ],
  ...["token = request.headers.get('X-Token')", "self.password = password", "login(user=name, password=db_password)"],
  ...[
    "const secret = process.env.SECRET;",
    "let token = await fetchToken();",
    "password: string;",
    "if (token == null) return",
  ],
  ...[
    "api_key = config.api_key",
    "token := session.Token",
    "return { token: user.token, id }",
    "def check(password: str):",
  ],
  ...["password = input('Password: ')", "for token in tokens:", "headers = {'Authorization': f'Bearer {token}'}"],
  ...["Error: invalid token: signature mismatch", "ExpiredToken: The security token has expired", "token: expired"],
  ...["KeyError: 'password'", "SyntaxError: Unexpected token: punc", "Password: must be at least 8 characters"],
  ...[
    "FATAL: password authentication failed for user shop",
    "Access denied for user 'shop'@'host' (using password: YES)",
  ],
  ...["[sudo] password for ann:", "Secret: NotFound", "Access key: deactivated", "refresh token: invalid_grant"],
  ...["--- PASS: TestLogin2 (0.01s)", "pass: 12, fail: 0", "proxy_pass http://backend;", "auth: ok", "key: ArrowDown"],
  ...[
    "令牌：已过期",
    "密码是必填项",
    "授权码：请在邮箱设置中获取",
    "密钥：未配置",
    "请修改密码后重试",
    "忘记密码？点击这里",
  ],
  ...["openssl x509 -in cert.pem -noout -dates", "openssl rand -hex 32", "openssl enc -d -pass env:KEY -in a"],
  ...["security find-generic-password -s shop -w", "htpasswd -c /etc/nginx/users ann", "mysql -u shop -p shop_db"],
  ...["ssh -p 2222 ann@host", "mkdir -p build/out", "docker run -p 8080:80 nginx", "curl -u ann https://api.example"],
  ...["git@git.example:shop/api.git", "app.py:1204:def:main:start", "12:30:45:100:done", "fe80:0000:0000:0000:0001"],
  ...[
    "npm install @scope/pkg@1.2.3",
    "https://api.example/items?page_token=abc123&limit=5",
    "machine learning password tips",
  ],
  ...[
    "name,email,password_set\nann,ann@example.com,yes",
    "the secret is out",
    "kubectl get secret shop-7d9f8c -n shop",
  ],
  ...["commit 3f9a1c22d04be7715a0c6e2b9d8841f7a3c5e610", "token budget: 200000", "Idempotency-Key: order-1042"],
];
