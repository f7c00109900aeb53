import { expect, test } from "vitest";
import { redact } from "../../src/report/redact.ts";
import { variablesInFile } from "../../src/report/secret-files.ts";

const shown = (name, text, printed) => redact(printed, {}, "", variablesInFile(name, text));

test.each([
  [".env", "export DB_PASSWORD=correct horse # staging\r\n", "correct horse"],
  [".env", "MAILER='sesame street'", "sesame street"],
  [".env", "DATABASE_URL=postgres://ann:tiger@db/shop", "tiger"],
  ["database.yml", "production:\n  password: tiger\n", "tiger"],
  ["database.yml", "production: {password: tiger, pool: 5}", "tiger"],
  ["database.yml", "  password: 'it''s mine'", "it's mine"],
  ["database.yml", '  password: <%= ENV.fetch("DB_PASSWORD", "tiger") %>', "tiger"],
  ["database.yml", "  password: 123456", "123456"],
  ["settings.yml", "a:\r\n  private_key: |\r\n    open\r\n    sesame\r\nb: 1", "sesame"],
  ["settings.yml", "stripe: sk_live_4eC39HqLyjWDarjtT1", "4eC39HqLyjWDarjtT1"],
  ["secrets.yml", "production:\n  mailer: sesame\n", "sesame"],
  ["keys.json", '{"client_secret": "tiger"}', "tiger"],
  ["smtp.rb", 'SMTP = {:password => "tiger"}', "tiger"],
  ["local.rb", 'ENV["API_KEY"] ||= "tiger"', "tiger"],
  ["master.key", "abcdefabcdef\n", "abcdefabcdef"],
])("%s hides what is secret in %j", (name, text, secret) => {
  expect(shown(name, text, `got ${secret}.`)).toBe("got ***.");
});

test("ordinary settings, comments and code stay readable", () => {
  const yaml = '# password: yours\ndatabase: bookshop\npassword: <%= ENV["DB_PASSWORD"] %>\nauthentication: plain\n';
  const printed = "yours bookshop DB_PASSWORD plain current_secret";
  expect(shown("database.yml", yaml, printed)).toBe(printed);
  expect(shown("local.rb", "config.secret = current_secret", printed)).toBe(printed);
});
