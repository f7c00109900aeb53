# frozen_string_literal: true

module Duel
  module Servers
    # What <tt>c.use</tt> returns for an SQL server. It fills a database once, and gives each worker a server on a copy.
    class Database
      Filler = Struct.new(:key, :block)

      # A stopped server's files, and a file with the SQL that makes the same tables and rows in an empty database.
      Template = Struct.new(:data, :scripts)

      # The name of the file, beside a worker's socket, that says what the +reset+ helper runs.
      SCRIPTS = "scripts"

      def self.scripts_in(folder) = File.binread("#{folder}/#{SCRIPTS}").split("\0")

      # The block finds the server's programs, given a version. See PostgreSQL::Installation for what it must return.
      def initialize(config, variables, scripts, &find)
        @variables = variables
        @scripts = scripts
        @find = find
        @fillers = []
        @templates = {}
        @sides = {}
        config.prepare(:version) { |version| prepare_version(version) }
        config.prepare(:worker) { |worker| prepare_worker(worker) }
      end

      # Has the block add to the database once for each side, such as by loading that version's schema. It gets the
      # version's Duel::Resource and the variables that name the server. Sides for which +key+, a lambda of that
      # resource, gives equal values share one call.
      def populate(key: nil, &block)
        @fillers << Filler.new(key || :name.to_proc, block || raise(Error, "populate needs a block"))
        self
      end

      private

      # The versions of one run end together, and a test may prepare the same configuration again.
      def prepare_version(version)
        version.at_stop { @templates.clear }
        @installation = @find.call(version) if @templates.empty?
        pool = Pool.new(version, @installation)
        template = @templates[@fillers.map { |filler| filler.key.call(version) }] ||= fill(version, pool)
        @sides[version.name] = [pool, template]
        pool.serve(template.data)
        nil
      end

      def prepare_worker(worker)
        pool, template = @sides.fetch(worker.name.sub(/-\d+\z/, ""))
        server = pool.lend(worker)
        File.symlink(template.scripts, "#{server.folder}/#{SCRIPTS}")
        environment(server)
      end

      def fill(version, pool)
        data = version.cached(@installation.identity) { |cache| install(version, pool, cache) }
        scripts = []
        if @scripts.any? || @fillers.any?
          data = pool.copy(data).path
          scripts = pool.running(data) { |server| load(version, server) }
        end
        Template.new(data, "#{pool.folder}/#{SCRIPTS}").tap { |template| File.binwrite(template.scripts, scripts.join("\0")) }
      end

      # The cache may lie where the server's user cannot go, so the files are made elsewhere.
      def install(version, pool, cache)
        data = pool.folder
        @installation.install(version, data)
        pool.running(data, installing: true, &:create)
        DataFolder.new(data, cache).restore
      end

      def load(version, server)
        @scripts.each { |script| run_script(version, server, script) }
        @fillers.each { |filler| filler.block.call(version, environment(server)) }
        server.analyze
        @fillers.empty? ? @scripts : [server.dump]
      end

      def run_script(version, server, script)
        server.execute(script)
      rescue Error => error
        version.failed("the SQL given to c.use :#{@installation.name} failed. #{error.message}")
      end

      def environment(server) = server.environment.merge(@variables.to_h { |name| [name, server.url] })
    end
  end
end
