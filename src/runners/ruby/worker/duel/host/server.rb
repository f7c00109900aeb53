# frozen_string_literal: true

require_relative "file_settings"

module Duel
  module Host
    autoload :Deferred, "#{HOME}/duel/host/deferred"
    autoload :PluginFiles, "#{HOME}/duel/host/plugin_files"

    # Answers the engine's requests, one at a time: prepare blocks need not be safe for threads.
    class Server
      def initialize(wire)
        @wire = wire
        @config = @site = nil
        @versions = {}
        @workers = {}
      end

      def serve
        while (request = @wire.read)
          @wire.write(answer(request.transform_keys(&:to_sym)))
        end
      ensure
        @wire = nil
        stop
      end

      private

      def answer(request)
        {value: __send__(request.delete(:do), **request)}
      rescue *FAULTS => error
        {error: request[:config] ? error.message : Duel.describe(error)}
      end

      # Reads the file before the gems are installed. A missing plugin or gem is no error here, because +read_whole+
      # reads the file again with them.
      def read_plain(root:, config:)
        check_line_ends(config)
        Session::Loader.arrange_load_path(root, [])
        @config = Config.new(root:).extend(Deferred).extend(FileSettings)
        begin
          complete = @config.read(config).deferred.empty?
        rescue Error => error
          raise if error.cause.is_a?(SyntaxError) || (error.cause.is_a?(Error) && @config.deferred.empty?)
        end
        {settings: @config.assignments(@config.deferred[:benchmark]), complete: complete || false}
      end

      # Ruby does not end a line at a carriage return, so a comment at the top would silently hide the whole file.
      def check_line_ends(path)
        text = File.binread(path)
        return if text.chomp.include?("\n") || !text.chomp.include?("\r")

        raise Error, "its lines end in carriage returns alone, which Ruby does not understand. Save it with LF or CRLF line endings"
      end

      def read_whole(root:, config:, load_path:, cache:, timeout:)
        @site = Resource::Site.new(cache:, timeout:) { |need| ask(need) }
        under_test = ENV.fetch("DUEL_PLUGIN_PATH", "").split(File::PATH_SEPARATOR)
        files = PluginFiles.new(root, load_path | under_test)
        $LOAD_PATH.unshift(*load_path, *under_test)
        Session::Loader.arrange_load_path(root, files.search_path)
        @config = Config.new(root:).extend(FileSettings).read(config)
        {
          settings: @config.assignments(@config.plugins.options_of(:benchmark)),
          pluginNames: @config.plugins.names, plugins: files.share(@site), definesBenchmarks: @config.sources.any?,
          measures: @config.measure_settings, preparesWorkers: @config.preparations(:worker).any?
        }
      end

      def choose_ruby(root:) = Rule::TEXT.check(@config.ruby.call(root) || "ruby", "its value").to_s

      def prepare_version(name:, **place)
        @versions[name] = Resource::Preparation.new(@site, @config.preparations(:version), name:, **place)
        @versions[name].run.variables
      end

      def prepare_worker(side:, name:)
        @workers[name] = @versions.fetch(side).for_worker(name, @config.preparations(:worker)).run
        @workers[name].variables
      end

      def stop_worker(name:)
        @workers.delete(name)&.stop
        nil
      end

      def stop
        preparations = (@versions.values + @workers.values).reverse
        [@versions, @workers].each(&:clear)
        Duel.finish([*preparations.map { |preparation| preparation.method(:stop) }, -> { @site&.close }])
        nil
      end

      def ask(need)
        @wire&.write(need)
        @wire&.read&.fetch("answer", nil)
      rescue Errno::EPIPE
        nil
      end
    end
  end
end
