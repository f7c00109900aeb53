# frozen_string_literal: true

module Duel
  module Servers
    # Manages one side's SQL servers. Each is a new process on a restored copy of the template's files, so a worker
    # inherits neither data nor timing quirks from an earlier one.
    class Pool
      def initialize(version, installation)
        @version = version
        @installation = installation
        @folders = 0
        @idle = []
        @started = []
      end

      # A new folder for a server. Their paths are equally long.
      def folder = Servers.private_folder(@version, format("%05d", @folders += 1), @installation.owner)

      def copy(template) = DataFolder.new(template, folder, @installation.owner).restore

      # Yields a server that runs on the files in +data+. It is then shut down cleanly, so a server on a copy has
      # nothing to recover.
      def running(data, **options)
        server = launch(data, **options)
        server.await
        yield(server).tap { server.shut_down }
      end

      # From now on, servers get copies of +template+. A server that is slow to start is started before a worker needs
      # it.
      def serve(template)
        @template = template
        stock(@installation.ahead)
      end

      # Returns a running server, which belongs to the worker until that ends.
      def lend(worker)
        stock(@installation.ahead + 1)
        data, server = @started.shift
        worker.at_stop do
          server.kill
          @idle << data
        end
        server.tap(&:await)
      end

      private

      def stock(count)
        while @started.size < count
          data = @idle.pop&.restore || copy(@template)
          @started << [data, launch(data.path)]
        end
      end

      def launch(data, **options) = @installation.launch(@version, data, folder, **options)
    end
  end
end
