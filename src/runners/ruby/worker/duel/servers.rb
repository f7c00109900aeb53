# frozen_string_literal: true

module Duel
  # What the server plugins share. Every worker reads these files, so what only one process needs is loaded on demand.
  module Servers
    autoload :Breakdown, "#{__dir__}/servers/breakdown"
    autoload :DataFolder, "#{__dir__}/servers/data_folder"
    autoload :Database, "#{__dir__}/servers/database"
    autoload :Link, "#{__dir__}/servers/link"
    autoload :Options, "#{__dir__}/servers/options"
    autoload :Pool, "#{__dir__}/servers/pool"
    autoload :Program, "#{__dir__}/servers/program"
    autoload :SQLServer, "#{__dir__}/servers/sql_server"

    LOOPBACK = "127.0.0.1"

    # How much a count of rows scanned may grow. A lost index multiplies it, and an ordinary feature adds a few rows.
    SCANNED = {limit: 1.5, notice: 1.2, tolerance: 20, empty_cache: true}.freeze

    # Solid Cache's statements are cache traffic, which has measures of its own.
    CACHE_TABLE = "solid_cache_entries"

    # A socket path at which nothing can listen. Its name explains the mistake when it appears in a client's error.
    NOWHERE = "/dev/null/only-workers-have-a-server"

    class << self
      # The block starts a server for a resource, and returns its address. Each version also gets a server, so that its
      # prepare blocks and process benchmarks do not connect to the user's own.
      def provide(config, variables)
        start = proc { |resource| variables.product([yield(resource)]).to_h }
        config.prepare_defaults(&start)
        config.prepare(:worker, &start)
      end

      # Adds a costly metric. The block makes a worker's gauge, which needs three methods: +read+ returns <tt>[totals,
      # context]</tt>, +growth+ turns two contexts into the input of Breakdown, and +close+ releases it.
      def metric(config, measures)
        gauge = config.in_worker { |worker| yield.tap { |made| worker.at_stop { made.close } } }
        measures = measures.transform_values { |settings| {calibrate: false, **settings} }
        config.metric(measures) { gauge.value.read }.costly.details do |stretches, sample|
          Breakdown.of(stretches.map { |started, stopped| gauge.value.growth(started.context, stopped.context) }, sample.n, measures)
        end
      end

      # The value of a variable that a plugin gives to its workers.
      def address(variable, plugin)
        ENV.fetch(variable) { raise Error, "there is no server here: only the workers of a .duel.rb with c.use :#{plugin} have one" }
      end

      # A new folder that only its owner can enter. The servers ask for no password, so this is what keeps others out.
      def private_folder(resource, name, owner = nil)
        resource.path(name).tap do |folder|
          Dir.mkdir(folder, 0o700)
          next unless owner

          File.chmod(0o711, resource.dir)
          File.chown(owner[:uid], owner[:gid], folder)
        end
      end

      def escape(text) = text.b.gsub(/[^\w.~-]/n) { |byte| format("%%%02X", byte.ord) }.encode(Encoding::UTF_8)
    end
  end
end
