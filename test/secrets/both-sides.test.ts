import { createHash } from "node:crypto";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { findSecrets, redact } from "../../src/secrets/redact";

const rows = (table) =>
  table.split("\n").flatMap((row) => (row ? row.replaceAll("⏎", "\n").replaceAll("´", "`").replaceAll("＄", "$") : []));
const hidden = (text) => redact(text).replace(/\[REDACTED:[\w-]+\]/g, "§");

// Every value is invented. In the tables, § is the secret, ⏎ a line break, ´ a backtick and ＄ a dollar sign.
const ISSUED = ["q7Lm2Xv9Rt4Kp8Zw3Nb6", "9c1f4e7a2b8d0356c9e1f4a7b2d80c35", "Zk3/q8Vn+T1xWb7mRj2Lp9sD4hYc6Ge0uA5fQw=="];
const CHOSEN = ["otter42x", "Winter2031!", "m4pl3-Le4f", "r7(Kq%2;vB.x", "%9fTq2.Lw", "blue.Heron.77", "k2#Vx$8@pQ"];

/** Places where even a plain word is a password. */
const SURE_PLACES = rows(String.raw`
DB_PASSWORD_PROD=§
DB_PW=§ npm test
RABBITMQ_PASS=§
PGPASSWORD=§ psql -h db
MYSQL_PWD=§ mysql shop
export ADMIN_PASSWORD_2='§' && make seed
DB_PASSWORD_REPORTING=§
docker run -e POSTGRES_PASSWORD=§ -p 5432:5432 postgres
one\nDB_PASSWORD=§\nPORT=80
PASSWORD     = "§"
PASSWORD	:=	"§"
os.environ["DB_PASSWORD"] = "§"
ENV['SMTP_PASSWORD'] ||= '§'
$env:DB_PASSWORD = "§"
const dbPassword: string = "§";
password: Optional[str] = "§"
const PASSWORD: &str = "§";
var password string = "§"
char password[] = "§";
const password =⏎  "§";
'password' => '§',
const password = process.env.DB_PASSWORD || "§";
os.getenv("DB_PASSWORD", "§")
define('DB_PASSWORD', '§');
if (password === "§") {
connect(user="app", password="§")
POSTGRES_PASSWORD: ＄{POSTGRES_PASSWORD:-§}
<password>§</password>
<db:Password type="text">§</db:Password>
<password><![CDATA[§]]></password>
<add key="SmtpPassword" value="§" />
<key>Password</key>⏎<string>§</string>
- name: DB_PASSWORD⏎  value: §
- name: DB_PASSWORD⏎  value: "§"
{"name": "DB_PASSWORD", "value": "§"}
password: >-⏎  §
CREATE ROLE app WITH LOGIN PASSWORD '§';
alter user app with password '§';
CREATE USER 'app'@'%' IDENTIFIED BY '§';
ALTER USER root IDENTIFIED WITH mysql_native_password BY '§';
mysql -u root -p§ shop
mysqldump -h db \⏎  -uroot -p'§' shop
docker login -u ci -p § registry.example.com
az login --service-principal -u app -p "§"
sshpass -p '§' ssh deploy@box
redis-cli -h cache -a § ping
mongosh -u app -p § shop
sqlcmd -S db -U sa -P '§'
ldapsearch -D cn=admin -w § -b dc=shop
unzip -P § backup.zip
curl -su admin:§ localhost
htpasswd -bc .htpasswd admin §
openssl pkcs12 -export -passout pass:§
keytool -list -storepass '§'
ConvertTo-SecureString "§" -AsPlainText -Force
echo "§" | gh secret set DEPLOY
echo -n '§' | npx wrangler secret put SIGNER
printf '%s' '§' | docker login -u ci --password-stdin
echo § | sudo -S systemctl restart app
echo "§" | vercel env add MAPS_KEY production
gh secret set DEPLOY --body "§"
gh auth login --with-token <<< "§"
kubectl create secret generic db --from-literal=password='§'
machine example.com login ci password §
amqp://app:§@queue:5672/
jdbc:postgresql://db/shop?user=app&password=§&ssl=true
Server=db;User Id=sa;Password=§;Encrypt=true
`);

/** Places where other words stand too, so that the value must look like a password. */
const LIKELY_PLACES = rows(String.raw`
  password: §
db.password = §
auth: { user: "mailer", pass: "§" }
builder.setPassword("§")
| DB_PASSWORD | § |
requirepass §
ENV DB_PASSWORD §
log in as admin with password § and look
The password for the staging database is §.
I changed the password to ´§´
**Password**: §
密码是 §
пароль: §
`);

const KEY_PLACES = rows(String.raw`
SECRET_KEY_BASE=§
OPENAI_KEY=§
MAILER_KEY_STAGING=§
GITHUB_TOKEN_ACME=§
AZURE_PAT=§
HASH_SALT=§
os.environ["API_KEY"] = "§"
const apiKey: string = "§";
const mapsKey = '§'
private static final String CLIENT_SECRET = "§";
secret_key_base: §
"accessToken":"§"
{\"refresh_token\": \"§\"}
client-key-data: §
"auth": "§"
//registry.example.com/:_authToken=§
npm config set //registry.example.com/:_authToken §
aws configure set aws_secret_access_key §
key = 1⏎signingKey = Buffer.from("§", "hex")
headers.set("X-Api-Key", "§")
curl -H "X-Api-Key: §" localhost
curl -H 'PRIVATE-TOKEN: §' localhost
Ocp-Apim-Subscription-Key: §
headers["Authorization"] = "Bearer §"
Authorization: §
Authorization: Token §
https://maps.example.com/v1?key=§&q=cafe
https://files.example.com/a.zip?sv=2&sig=§
AccountName=shop;AccountKey=§;EndpointSuffix=example.net
Cookie: theme=dark; sid=§; lang=en
Set-Cookie: _shop=§; Path=/; HttpOnly
curl -b "connect.sid=§" localhost
document.cookie = "remember=§; path=/"
PHPSESSID=§
<apiKey>§</apiKey>
- name: STRIPE_KEY⏎  value: §
deploy --client-secret §
here is the API key: §
my api key is §, keep it safe
use token § for now
密钥：§
postgres://app:§@db/shop
`);

const HARMLESS = rows(String.raw`
errors.password = "Password must be at least 8 characters"
errors.password = "Too short"
password: "Please enter at least 8 characters"
"password": "Contraseña", "confirmPassword": "Confirm password", "newPassword": "Nova senha"
password: "Required"
PASSWORD_ERROR="Wrong password"
passwordLabel = "Passcode1"; passwordHint: "8+chars"
'password' => 'required|min:8'
'password' => 'required|string|confirmed', 'token' => 'size:64'
'password' => ['required', 'min:8']
'password' => 'hashed',
const SET_TOKEN = 'auth/SET_TOKEN'
const RESET_PASSWORD = "user/resetPassword"
UPDATE_PASSWORD: 'update-password',
const TOKEN_KEY = "auth_token_v2"
STORAGE_KEY=shop-cart-2031
const EOF_TOKEN = "end_of_file"
token: "identifier"
eos_token = "<|im_end|>"
existingSecret: postgres-credentials-v2
secretName: shop-tls-2031
secret: db-credentials-v2
secretKeyRef:⏎  name: db-secret-01⏎  key: password
- name: DB_PASSWORD⏎  valueFrom:⏎    secretKeyRef:
- name: TOKEN_TTL⏎  value: "3600"
PWD=/Users/dev/shop OLDPWD=/tmp/a1
PWD=C:\Users\dev2\shop
tests_pass: 120/120
pass: 120/120, PASS=1340, pass_rate: 99.5%
PASS src/cart2.test.ts
first_pass = "draft2x"; bypass=cache123; compass: north45; passenger: seat12A
apiKey: openAiApiKeyV2
apiKey: config.s3ApiKey, token: oauth2Token, secret: base64Secret
password: newPassword2,
password: user1.password
password: argon2id
password: scram-sha-256
Password: PBKDF2-HMAC-SHA256
password_encryption = md5
PASSWORD_MIN_LENGTH=12 PASSWORD_HASHER=argon2id
PASSWORD_FILE=/run/secrets/db1
TOKEN_URL=https://auth.example.com/oauth2/token
SECRET_ARN=arn:aws:secretsmanager:eu-west-1:1:secret:db-Ab12Cd
API_KEY_HEADER=X-Api-Key2
KMS_KEY_ID=9c1f4e7a2b8d0356c9e1f4a7b2d80c35
PUBLIC_KEY=q7Lm2Xv9Rt4Kp8Zw3Nb6
cacheKey: "9c1f4e7a2b8d0356c9e1f4a7b2d80c35"
Idempotency-Key: 9c1f4e7a2b8d0356c9e1f4a7b2d80c35
key: "9c1f4e7a2b8d0356c9e1f4a7b2d80c35"
nextPageToken: "q7Lm2Xv9Rt4Kp8Zw3Nb6"
session_id=6389596f-e948-48eb-86ab-c7eabadef4c8
author: q7Lm2Xv9Rt4Kp8Zw3Nb6, monkey=q7Lm2Xv9Rt4Kp8Zw3Nb6, keyboard: en-US-104
<li key={item.id2}> <Input password={form.password1} />
max_tokens=4096 MAX_TOKEN=128000 input_tokens: 1234567 token: 12.5k
tokenizer = "cl100k_base"
password = bcrypt.hashSync(input, 10)
password: z.string().min(8),
password = models.CharField(max_length=128)
password: Mapped[str] = mapped_column(String(128))
password VARCHAR(255) NOT NULL,
token = secrets.token_hex(32)
token = header.split(" ")[1]
token = localStorage.getItem("auth_token")
SECRET_KEY=os.environ["SECRET_KEY"]
SECRET_KEY = get_random_secret_key()
API_KEY=process.env.API_KEY
password = var.db_password
password: Option<String>,
$password = $_POST['password'];
$password = $this->password2;
PASSWORD=$(cat /run/secrets/db) TOKEN=´vault read´ SECRET=%SECRET% KEY=$1
password: ＄{{ secrets.DB_PASSWORD }}
password: "{{ vault_db_password }}"
password: <%= ENV["DB_PASSWORD"] %>
DB_PASSWORD=＄{DB_PASSWORD:?missing}
password: !vault |
DB_PASSWORD=⏎DB_PORT=5432
password = ""; token = ''
"password=" + given + "&user=" + name
"password="+given+"&"
print("password: ", given, "ok")
log("token=%s", token); f"password={password}"
password: /^(?=.*[A-Z]).{8,}$/
password: "#password", token: "input[name=token]"
fields = ["password", "email"]; pick("password", "username2x" in row)
<input type="password" name="password" autocomplete="current-password">
<label for="password">Password</label>
Use --password <password> or --token <token> to log in.
if (typeof password === "string" && token !== "undefined")
"jsonwebtoken": "^9.0.2", "next-auth": "5.0.0-beta.25", "js-tokens": "4.0.0"
src/auth/password.ts:42:7 and token.py:120
password changed: 2031-04-05
The password is 12-character, the token is RS256-signed, the key is ed25519.
Add password 2FA, then token refresh, then secret rotation.
mysql -u root -p shop
mysql -h db -P3306 -p$DB_PASSWORD
mysql is up; mkdir -p build/out2
docker run -p 8080:80 mysql
docker run --name mysql -p3306:3306 mysql:8
docker run --name mongo -p 27017:27017 mongo
docker login -u ci --password-stdin < token.txt
sshpass -e ssh -p 2222 box
echo "$TOKEN" | docker login --password-stdin
echo "finished" | tee log.txt
cat key.txt | gh secret set DEPLOY
gh secret set DEPLOY --body "$VALUE"
http://localhost:5173/@vite/client https://example.com:8443/users/me@example.com
docker://node:20@sha256:9c1f4e7a file://C:/Users/a@b
postgres://app:＄{DB_PASSWORD}@db/shop
Cookie: theme=dark; lang=en-US; consent=2031-04-05
Set-Cookie: session=; Max-Age=0
Authorization: Bearer ＄{token}
Authorization: Bearer <token>, or Basic authentication
The row is identified by its id.
`);

describe("a secret is hidden whole, and nothing else", () => {
  const check = (place, values) => {
    for (const value of values) expect(hidden(place.replace("§", () => value))).toBe(place);
  };
  it.each(SURE_PLACES)("%j", (place) => check(place, ["marmalade", ...CHOSEN, ...ISSUED]));
  it.each(LIKELY_PLACES)("%j", (place) => check(place, [...CHOSEN, ...ISSUED]));
  it.each(KEY_PLACES)("%j", (place) => check(place, ISSUED));

  it.each([
    ["APP_KEY=§", `base64:${ISSUED[2]}`],
    ["JWT_SECRET=§", "purple-monkey-dishwasher"],
    ["app.secret_key = '§'", "purple monkey dishwasher"],
    ['SMTP_PASS="§"', "abcd efgh ijkl mnop"],
    ['SECRET_KEY = "§"', "django-insecure-7#k(2m!x$q9@v^b4&z)w8%r=t1+c5*n_e3-h6j"],
    ["API_KEY=§", "6389596f-e948-48eb-86ab-c7eabadef4c8"],
    ["DB_PASSWORD=§", "correct.horse.battery"],
    ["DB_PASSWORD=§", "Summer(2031)"],
    ["DB_PASSWORD=§", "482913"],
    ['password = "§"', String.raw`qu\"ote9`],
    ["git clone https://§@example.com/shop.git", ISSUED[1]],
    ["TOKEN=§ next", ISSUED[0].repeat(100)],
  ])("%j with %j", (place, value) => check(place, [value]));

  it("whatever characters a generator picked", () => {
    const alphabets = ["0123456789abcdef", "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"];
    // fast-check favours repeats and edges, which no generator of keys does.
    const key = fc
      .tuple(fc.constantFrom(...alphabets), fc.integer({ min: 24, max: 64 }), fc.nat())
      .map(([alphabet, length, seed]) =>
        [...createHash("sha512").update(`${seed}`).digest().subarray(0, length)]
          .map((byte) => alphabet[byte % alphabet.length])
          .join(""),
      );
    fc.assert(
      fc.property(fc.constantFrom(...SURE_PLACES, ...KEY_PLACES), key, (place, value) => check(place, [value])),
      { numRuns: 2000 },
    );
  });

  it("and what is left has no secret to find", () => {
    for (const place of [...SURE_PLACES, ...LIKELY_PLACES, ...KEY_PLACES])
      expect(findSecrets(redact(place.replace("§", ISSUED[0]))), place).toEqual([]);
  });
});

it.each(HARMLESS)("%j is left alone", (text) => {
  expect(redact(text)).toBe(text);
});

it.each([
  "password=",
  "PASSWORD=",
  'password="',
  "password: a.b(",
  "key",
  "a_key=x&",
  "<password>",
  "mysql ",
  "curl -u ",
  "echo a|",
  "cookie:a=",
  "://a:",
  "Bearer ",
  "secret set ",
  "token ",
])("500 KB of %j take about ten times as long as 50 KB", (unit) => {
  const cost = (size) => {
    const text = unit.repeat(size / unit.length);
    const before = process.cpuUsage();
    redact(text);
    return process.cpuUsage(before).user / 1000;
  };
  expect(cost(500_000)).toBeLessThan(Math.max(cost(50_000) * 30, 300));
});
