# frozen_string_literal: true

module Duel
  module PostgreSQL
    # PostgreSQL's programs on this machine, and how they are run.
    class Installation
      PROGRAM = Servers::Program.new(
        %w[postgres], apt: "postgresql", brew: "postgresql", option: :bin,
        places: ["/usr/lib/postgresql/*/bin", "/usr/pgsql-*/bin", "#{Servers::Program::HOMEBREW}/opt/postgresql*/bin"]
      )

      INITDB = %W[--username=#{Client::USER} --auth=trust --encoding=UTF8 --locale=C --no-sync --wal-segsize=1].freeze

      # Nothing waits for a disk, and nothing runs in the background or only now and then.
      SETTINGS = {
        "fsync" => "off", "synchronous_commit" => "off", "full_page_writes" => "off", "wal_level" => "minimal",
        "max_wal_senders" => 0, "max_logical_replication_workers" => 0, "max_wal_size" => "1GB", "checkpoint_timeout" => "1d",
        "checkpoint_flush_after" => 0, "bgwriter_lru_maxpages" => 0, "wal_init_zero" => "off", "autovacuum" => "off",
        "jit" => "off", "max_parallel_workers_per_gather" => 0, "shared_buffers" => "64MB", "huge_pages" => "off",
        "timezone" => "UTC", "log_timezone" => "UTC", "dynamic_shared_memory_type" => "mmap",
        "pg_stat_statements.track_planning" => "on", "pg_stat_statements.save" => "off"
      }.freeze

      # The +uid+ and +gid+ to run as, or nil: PostgreSQL refuses to be root.
      attr_reader :owner

      def initialize(version, bin:, settings:, tcp:, root:)
        @bin = File.dirname(File.realpath(PROGRAM.find(version, bin && "#{bin}/postgres", root)))
        libraries = ["pg_stat_statements", *settings["shared_preload_libraries"]].join(",")
        @settings = {**SETTINGS, **settings, "shared_preload_libraries" => libraries}
        @tcp = tcp
        @owner = nobody if Process.euid.zero?
      end

      def name = "postgresql"

      # How many servers each side starts before they are asked for.
      def ahead = 0

      # What the files that +install+ makes depend on.
      def identity = [name, @bin, File.mtime(program("postgres")).to_i, INITDB, Server::CREATE]

      # Makes a server's files in the empty folder +data+.
      def install(resource, data)
        resource.run(environment(resource), program("initdb"), *INITDB, "--pgdata", data, chdir: data, **owner.to_h)
      end

      # Starts a Server with its socket in +folder+, and returns without waiting for it.
      def launch(resource, data, folder, installing: false)
        Server.new(self, resource, folder, (resource.port if @tcp)).launch(data, installing ? SETTINGS : @settings)
      end

      def program(name) = File.join(@bin, name)

      # The user's own PG variables are meant for another server.
      def environment(resource) = resource.env.keys.grep(/\APG/).to_h { |name| [name, nil] }.merge("LC_ALL" => "C")

      private

      def nobody
        require "etc"
        Etc.getpwnam("nobody").to_h.slice(:uid, :gid)
      end
    end
  end
end
