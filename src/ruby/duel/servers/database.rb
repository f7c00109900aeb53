# frozen_string_literal: true

module Duel
  module Servers
    # What <tt>c.use</tt> returns for an SQL server. It fills a database once, and starts a new server on a copy of its
    # files for each worker: nothing is handed on, neither state nor the luck of a process.
    class Database
      Filler = Struct.new(:key, :block)

      # Beside a worker's socket: the scripts that the +reset+ helper runs.
      SCRIPTS = "scripts"

      def self.scripts_in(folder) = File.binread("#{folder}/#{SCRIPTS}").split("\0")

      # The block makes the installation, given the first version. See PostgreSQL::Installation for what one does.
      def initialize(config, variables, scripts, &installation)
        @variables = variables
        @scripts = scripts
        @find = installation
        @fillers = []
        @filled = {}
        @templates = {}
        @folders = 0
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
        version.at_stop { @filled.clear }
        @installation = @find.call(version)
        key = @fillers.map { |filler| filler.key.call(version) }
        @templates[version.name] = @filled[key] ||= fill(version)
        nil
      end

      def prepare_worker(worker)
        template = @templates.fetch(worker.name.sub(/-\d+\z/, ""))
        server = @installation.start(worker, template.lend(worker), folder(worker, @installation.name))
        File.binwrite("#{server.folder}/#{SCRIPTS}", template.scripts.map(&:b).join("\0"))
        environment(server)
      end

      def fill(version)
        empty = template(version, version.cached(@installation.identity) { |cache| install(version, cache) }, [])
        return empty if @scripts.empty? && @fillers.empty?

        data = empty.take
        scripts = running(version, data) { |server| load(version, server) }
        template(version, data, scripts)
      end

      # The cache may lie where the server's user cannot go, so the files are made elsewhere.
      def install(version, cache)
        data = folder(version)
        @installation.install(version, data)
        running(version, data, installing: true, &:create)
        DataFolder.new(data, cache).restore
      end

      def load(version, server)
        scripts = @scripts.map { |script| script.b.delete_prefix("\uFEFF".b) }
        scripts.each { |script| run_script(version, server, script) }
        @fillers.each { |filler| filler.block.call(version, environment(server)) }
        server.analyze
        @fillers.empty? ? scripts : [server.dump]
      end

      def run_script(version, server, script)
        server.execute(script)
      rescue Failed => error
        version.failed("the SQL given to c.use :#{@installation.name} failed. #{error.message}")
      end

      def running(version, data, **options)
        server = @installation.start(version, data, folder(version), **options)
        yield(server).tap { server.shut_down }
      end

      def template(version, path, scripts) = Template.new(path, scripts, @installation.owner) { folder(version) }

      def folder(resource, name = "#{@installation.name}-#{@folders += 1}") = Servers.private_folder(resource, name, @installation.owner)

      def environment(server) = server.environment.merge(@variables.to_h { |name| [name, server.url] })
    end
  end
end
