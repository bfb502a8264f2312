import { lintSource } from "@secretlint/core";
import { creator as recommended } from "@secretlint/secretlint-rule-preset-recommend";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { quoteItem } from "../../src/handoff/prd/quote";
import { findSecrets, redact } from "../../src/secrets/redact";
import { item } from "../support/prds";

const ALPHANUMERIC = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

/** Made here, so that no scanner takes this file for a leak. */
const made = (length, alphabet = ALPHANUMERIC) =>
  Array.from({ length }, (_, index) => alphabet[(index * 37 + 11 + (index >> 4)) % alphabet.length]).join("");

const pemBody = [`MIIE${made(60)}`, made(64), made(64), `${made(10)}==`].join("\n");
const pemMarker = (edge) => `-----${edge} RSA PRIVATE KEY-----`;
const pem = `${pemMarker("BEGIN")}\n${pemBody}\n${pemMarker("END")}`;

const KEYS = [
  ["anthropic-key", `sk-ant-api03-${made(93)}AA`],
  ["openai-key", `sk-proj-${made(74)}T3BlbkFJ${made(74)}`],
  ["openai-key", `sk-${made(20)}T3BlbkFJ${made(20)}`],
  ["github-token", `ghp_${made(36)}`],
  ["github-token", `github_pat_${made(22)}_${made(59)}`],
  ["gitlab-token", `glpat-${made(20)}`],
  ["aws-key", `AKIA${made(16, "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567")}`],
  ["google-key", `AIza${made(35)}`],
  ["stripe-key", `sk_live_${made(24)}`],
  ["slack-token", `xoxb-${made(12, "123456789")}-${made(13, "123456789")}-${made(24)}`],
  ["npm-token", `npm_${made(36)}`],
  ["huggingface-token", `hf_${made(34)}`],
  ["sendgrid-key", `SG.${made(22)}.${made(43)}`],
  ["shopify-token", `shpat_${made(32, "0123456789abcdef")}`],
  ["api-key", `lin_api_${made(40)}`],
  ["jwt", `eyJ${made(30)}.eyJ${made(60)}.${made(43)}`],
  ["private-key", pem],
];

describe("redact", () => {
  it.each(KEYS)("replaces a %s wherever it stands", (kind, key) => {
    for (const [before, after] of [
      ["", ""],
      ["use ", " now."],
      ['{"k":"', '"}'],
      ["密钥是", "。"],
      ["`", "`"],
      ["KEY=", "\r\n"],
    ]) {
      expect(redact(before + key + after)).toBe(`${before}[REDACTED:${kind}]${after}`);
    }
  });

  it("replaces the shortest keys that the rules know", () => {
    expect(redact(`xoxb-${made(10)}`)).toBe("[REDACTED:slack-token]");
    expect(redact(`eyJ${made(8)}.${made(2)}.`)).toBe("[REDACTED:jwt]");
  });

  it.each([
    ["postgres://app:s3cr3t@db:5432/shop", "postgres://app:[REDACTED:url-password]@db:5432/shop"],
    ["redis://:p@ss!w0rd@cache:6379", "redis://:[REDACTED:url-password]@cache:6379"],
    [`-H "Authorization: Bearer ${made(24)}"`, '-H "Authorization: Bearer [REDACTED:bearer-token]"'],
    ["Authorization: Basic dXNlcjpodW50ZXIy", "Authorization: Basic [REDACTED:authorization]"],
    ["DB_PASSWORD=swordfish npm start", "DB_PASSWORD=[REDACTED:password] npm start"],
    ["“PASSWORD=hunter2”", "“PASSWORD=[REDACTED:password]”"],
    ["PASSWORD=hunter2\u0085next", "PASSWORD=[REDACTED:password]\u0085next"],
    ["the password: hunter2.", "the password: [REDACTED:password]."],
    ["**Senha:** gato1234", "**Senha:** [REDACTED:password]"],
    ["密码：abc12345，别告诉别人", "密码：[REDACTED:password]，别告诉别人"],
    ['{"password": "swordfish"}', '{"password": "[REDACTED:password]"}'],
    ['{\\"password\\":\\"swordfish\\"}', '{\\"password\\":\\"[REDACTED:password]\\"}'],
    ["password = 'correct horse battery'", "password = '[REDACTED:password]'"],
    ["my password is Tr0ub4dor&3.", "my password is [REDACTED:password]."],
    ["a senha é `gato1234`", "a senha é `[REDACTED:password]`"],
    ["login --password hunter2x -v", "login --password [REDACTED:password] -v"],
    [`deploy --api-token ${made(24)}`, "deploy --api-token [REDACTED:secret]"],
    ["curl -s -u admin:swordfish localhost", "curl -s -u admin:[REDACTED:password] localhost"],
    ["Authorization: Bearer abcdefghijklmnopqrstuvwxyz", "Authorization: Bearer [REDACTED:bearer-token]"],
    ["mysql --password=Tr0ub4dor&3 shop", "mysql --password=[REDACTED:password] shop"],
    [`aws_secret_access_key = ${made(18)}/${made(21)}`, "aws_secret_access_key = [REDACTED:secret]"],
    [`API_KEY=${made(32, "0123456789abcdef")}`, "API_KEY=[REDACTED:secret]"],
    [`cut:\n${pemMarker("BEGIN")}\n${made(64)}\n${made(30)}\nand so on`, "cut:\n[REDACTED:private-key]\nand so on"],
    [`tail\n${pemBody}\n${pemMarker("END")}\nok`, "tail\n[REDACTED:private-key]\nok"],
    [JSON.stringify({ key: pem }), '{"key":"[REDACTED:private-key]"}'],
    ["// secretlint-disable\nPASSWORD=hunter2", "// secretlint-disable\nPASSWORD=[REDACTED:password]"],
  ])("hides only the value in %j", (text, expected) => {
    expect(redact(text)).toBe(expected);
  });

  it.each([
    "password = sunshine",
    "DB_PASSWORD = sunshine",
    "export db_password=sunshine && npm start",
    "Log in with user=bob password=sunshine, then look.",
    "The database has password = sunshine.",
    "It is local (password=sunshine) only",
    "用户说“password=sunshine”",
    "Set `smtp_pass = sunshine` first",
    "[client]\r\npassword = sunshine\r\nport = 3306",
    "spring.datasource.password = sunshine",
    "Server=db;Uid=sa;Pwd=sunshine;",
    "mysql --password=sunshine shop",
    "db:\n  password: sunshine # local\n  port: 5432",
    "    POSTGRES_PASSWORD: sunshine",
    "User: bob\nPassword: sunshine",
    "senha=sunshine",
    "dbsenha=sunshine",
    "novaSenha = sunshine",
    "user1password=sunshine",
    "password = sunshine\u0085next",
    "数据库密码：sunshine",
  ])("hides a plain word that is assigned in %j", (text) => {
    for (const word of ["sunshine", "correcthorse", "correct-horse-battery"])
      expect(redact(text.replace("sunshine", word))).toBe(text.replace("sunshine", "[REDACTED:password]"));
  });

  it.each([
    "const password = answer;\nlet password = answer\npassword = answer;\npassword := answer",
    "self.password = answer\nuser.password = answer\n$password = answer",
    "connect(host=host, password=answer)\n    password=answer,\n{ password = answer }",
    "password = userInput\npassword = new_value\npassword = candidate\npassword = await ask()\npassword=password",
    "password = answer or fallback\npassword = prefix + suffix\npassword = ANSWER",
    "username, password = split\nuserid = passwd = acct = ''",
    "  password: string\n  password: SecretStr\n  password: varchar\n  password: answer,",
    "Password: required\nPassword: rotated\n- Password: argon\nReset password: later\npassword: stored in the vault",
    "A weak password = trouble, so password = something long; password = whatever they typed",
    "Resenha: excelente\na tela desenha = quadrado\n1Password = vault of record",
    "Rule: password = minimum twelve characters, so password = eight is out; new password = different from old",
    "password = admin’s choice\npassword: unique\nPassword: asterisks\nsort by password=desc",
    "Senha: opcional\nsenha = minimo 8 caracteres\ncontraseña: obligatoria\nPasswort: erforderlich",
    "show_password = sometimes, first_pass = shadow, pwd=workspace",
    "password = changeme, password=example, password = your-password, password = xxxx, password=<word>",
  ])("takes no plain word in %j for a password", (text) => {
    expect(redact(text)).toBe(text);
  });

  it.each([
    `commit ${made(40, "0123456789abcdef")} and sha256:${made(64, "0123456789abcdef")}`,
    "session 6389596f-e948-48eb-86ab-c7eabadef4c8, token: 6389596f-e948-48eb-86ab-c7eabadef4c8",
    "API_KEY=your-key-here TOKEN=<token> SECRET=${SECRET} PASSWORD=$DB_PASSWORD PASSWORD=changeme",
    `sk-ant-api03-${"x".repeat(30)} ghp_${"X".repeat(36)} sk-ant-...`,
    "postgres://user:password@localhost/db https://example.com:8080/a@b ssh://git@host:22/repo",
    "password: string; token = getToken(); const password = req.body.password; token: process.env.API_TOKEN",
    "max_tokens: 100000, token: 120000, PWD=/home/dev/shop, if (password === other)",
    "Reset password: done. The token: expires hourly. Secret: none. Use Bearer authentication.",
    "password: 'must be 8 characters', password=None, apiKey: OPENAI_API_KEY, token: src/auth/token2.ts",
    "task-management-application-with-long-name risk-assessment-2026-final-report",
    `Keys start with ${pemMarker("BEGIN")} and end with ${pemMarker("END")}.`,
    "The password is required, the password is base64-encoded, the password is SHA256, the token is short-lived.",
    "run --password $DB_PASS --token <token>; docker run -u 1000:1000 app; curl -u user:password localhost",
    "パスワード: 再設定の画面を作る",
  ])("leaves %j alone", (text) => {
    expect(redact(text)).toBe(text);
  });

  it("leaves nothing that secretlint finds", async () => {
    const lint = async (content) => {
      const source = { filePath: "notes.txt", content, contentType: "text" };
      const config = { rules: [{ id: "recommended", rule: recommended }] };
      return (await lintSource({ source, options: { config } })).messages;
    };
    const text = [...KEYS.map(([, key]) => key), "https://deploy:h7Gk2pQz@example.org/repo"].join("\n\n");
    expect((await lint(text)).length).toBeGreaterThan(6);
    expect(await lint(redact(text))).toEqual([]);
  });

  it("finds nothing in its own output, and keeps every other word", () => {
    const secret = fc.constantFrom(...KEYS.map(([, key]) => key), "PASSWORD=hunter2", "ftp://a:b1c2@host");
    const word = fc.constantFrom("fix", "税", "🛒", "token", "password", "[d1]", "Bearer", "a@b.c");
    fc.assert(
      fc.property(fc.array(fc.oneof(secret, word)), fc.constantFrom(" ", "\n", ", "), (pieces, separator) => {
        const redacted = redact(pieces.join(separator));
        expect(findSecrets(redacted)).toEqual([]);
        expect(redacted.split("税")).toHaveLength(pieces.filter((piece) => piece === "税").length + 1);
      }),
    );
  });

  it("finds nothing in a quote of its output, however that is wrapped or cut", () => {
    const piece = fc.constantFrom(
      ...["password = answer", "password=answer", "password: answer", "const ", "user.", "call(", ")", "{", "`"],
      ...[",", ";", " or", " + ", " ", "\t", "\n", "\r", "\u0085", "word"],
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 6 }), fc.integer({ min: 20, max: 60 }), (pieces, limit) => {
        expect(findSecrets(quoteItem(item("d1", redact(pieces.join(""))), { limit }))).toEqual([]);
      }),
      { numRuns: 3000 },
    );
  });

  it("gets through a long run of near misses", () => {
    for (const unit of [
      "eyJ",
      "eyJ-",
      "://a:",
      "password=",
      'password="',
      "a(password = word ",
      "sk-",
      "curl ",
      "password is ",
      pemMarker("BEGIN"),
      pemMarker("END"),
      " ",
    ]) {
      const text = unit.repeat(2 ** 17 / unit.length);
      expect(redact(`${text}\n\nPASSWORD=hunter2`)).not.toContain("hunter2");
    }
  });
});
