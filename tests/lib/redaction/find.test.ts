import { expect, test } from "vitest";
import { findSecrets } from "@/lib/redaction/find";
import { findSecretsInCommandOutput } from "@/lib/redaction/printed";
import { createRedactor } from "@/lib/redaction/redact";

const VALUE = "q7Lm2Xv9Rt4Kp8Zw1Nb6";

test.each([
  ["TILL_DB_PASSWORD=§", "TILL_DB_PASSWORD"],
  ['curl -H "X-Api-Key: §" host', "X-Api-Key"],
  ["Authorization: APPCODE §", "Authorization"],
  ["- name: SMTP_PASS\n  value: §", "SMTP_PASS"],
  ["tool --client-secret § run", "client-secret"],
  ["user,password\namy,§", "password"],
  ["our api key is §, is that the long kind?", "api key"],
  ["$ printenv DEPLOY_TOKEN\n§", "DEPLOY_TOKEN"],
  ["mysql -p§", undefined],
  ["sync --pw § now", "pw"],
])("the secret in %j is found under the name %j", (sample, name) => {
  const text = sample.replace("§", VALUE);
  expect(findSecrets(text).map((span) => [text.slice(span.start, span.end), span.name])).toEqual([[VALUE, name]]);
});

const printed = (command, output) =>
  findSecretsInCommandOutput({ command, output }).map(({ start, end }) => output.slice(start, end));

test.each([
  ["kubectl get secret db -o jsonpath='{.data.url}' | base64 -d", "monkey", "monkey"],
  ["jq .secret config.json", '"blue whale song"\r\n', "blue whale song"],
  ["cd /srv && echo $ADMIN_PW", "884213\n", "884213"],
  ["read_file /run/secrets/db", "window\n", "window"],
  ["pass show work/vpn", "tulipgarden\nlogin: amy\n", "tulipgarden"],
  ["vault token create -field=token", "9b74c9897bac770f\n", "9b74c9897bac770f"],
  ["openssl rand -hex 8", "9b74c9897bac770f\n", "9b74c9897bac770f"],
])("what %j prints is a secret", (command, output, secret) => expect(printed(command, output)).toEqual([secret]));

test.each([
  ['curl -H "Authorization: Bearer $TOKEN" host/me | jq -r .login', "amy2026\n"],
  ["PGPASSWORD=$PW psql -tAc 'select count(*) from orders'", "1204811\n"],
  ["kubectl get secret db -o jsonpath='{.metadata.name}'", "orders2\n"],
  ["kubectl get secrets", "NAME   TYPE     DATA\ndb     Opaque   2\n"],
  ["jq .secret config.json", "null\n"],
  ["jq .token_type answer.json", '"session"\n'],
  ["cut -d: -f5 /etc/passwd", "www-data\n"],
  ["ls /run/secrets", "orders2\n"],
  ["./rotate_token.sh", "All done here\n"],
  ['[ -n "$API_TOKEN" ] && echo present', "present\n"],
])("what %j prints is none", (command, output) => expect(printed(command, output)).toEqual([]));

test("what a command printed is masked for good, and in the answer that repeats it", () => {
  const redactor = createRedactor(Buffer.from("test"));
  redactor.learn([{ command: "jq -r .secret config.json", output: "\x1b[32mmonkey\x1b[0m\n" }]);
  expect(["monkey\n", "It is monkey."].map(redactor.mask).join("")).toMatch(/^(\[masked-\w+\])\nIt is \1\.$/);
});
