// For each server plugin, a small library on that server's usual client gem. For the tests and the benchmarks.

const ITEMS = `CREATE TABLE items (id integer PRIMARY KEY, name text); CREATE TABLE notes (body text);
  INSERT INTO items VALUES (1, 'pen'), (2, 'ink'), (3, 'pad')`;

const sql = (ask) => ({
  read: `${ask}("SELECT id, name FROM items WHERE id = 2")`,
  write: `${ask}("INSERT INTO notes VALUES ('x')")`,
  around: `${ask}("BEGIN"); iteration.call; ${ask}("ROLLBACK")`,
});

/** `read` and `write` are Ruby that asks the server one thing, and `statement` is how the details name the write. */
export const SERVERS = {
  redis: {
    options: "",
    connect: 'require "redis"; SERVER = Redis.new',
    read: 'SERVER.get("item")',
    write: 'SERVER.set("note", "x")',
    around: 'SERVER.ping; iteration.call; SERVER.del("note")',
    reset: "Duel::Redis.reset",
    measure: "redis_commands",
    statement: "1× SET",
  },
  postgresql: {
    options: `, setup: "${ITEMS}"`,
    connect: 'require "pg"; SERVER = PG.connect(ENV.fetch("DATABASE_URL"))',
    ...sql("SERVER.exec"),
    reset: "Duel::PostgreSQL.reset",
    measure: "postgres_queries",
    statement: "1× INSERT INTO notes VALUES ($1)",
  },
  mysql: {
    options: `, sql: "${ITEMS}"`,
    connect: `require "bigdecimal"; require "trilogy"
      SERVER = Trilogy.new(socket: ENV.fetch("DUEL_MYSQL_SOCKET"), username: "duel", database: "duel")`,
    ...sql("SERVER.query"),
    reset: "Duel::MySQL.reset",
    measure: "mysql_queries",
    statement: "1× INSERT INTO notes VALUES (?)",
  },
  memcached: {
    options: "",
    connect: 'require "dalli"; SERVER = Dalli::Client.new(nil, raw: true, silence_marshal_warning: true)',
    read: 'SERVER.get("item")',
    write: 'SERVER.set("note", "x")',
    around: 'SERVER.get("note"); iteration.call; SERVER.delete("note")',
    reset: "Duel::Memcached.flush",
    measure: "memcached_operations",
    statement: "1× set",
  },
};

/** The library `shop`, whose `Shop.changed?` is the one thing that a test changes. */
export function shop(name, changed) {
  const { connect, read, write, around } = SERVERS[name];
  return `${connect}
    module Shop
      def self.changed? = ${changed}
      def self.read = ${read}
      def self.write = ${write}
      def self.undone(iteration) = (${around})
    end\n`;
}

export const configuration = (name, more = "") =>
  `Duel.configure do |c|\n  c.library = "shop"\n  c.use :${name}${SERVERS[name].options}\n  ${more}\nend\n`;
