# frozen_string_literal: true

module Duel
  class Resource
    # What all the resources of a run share: their parent folder, the ports given out, and the cached folders.
    class Site
      # A socket's path may have 103 bytes on macOS. This leaves 50 for names within a resource's folder.
      LONGEST_TEMPORARY = 32

      attr_reader :timeout

      # The block, if given, reaches the engine. It takes a request and returns the answer.
      def initialize(cache:, timeout:, &engine)
        @cache = cache
        @timeout = timeout
        @engine = engine || proc {}
        @ports = []
        @folders = 0
        @home = nil
      end

      # All these folders have paths of equal length. A server that drops root's rights can still reach its own.
      def new_folder
        File.join(home, format("%05d", @folders += 1)).tap { |folder| Dir.mkdir(folder) }
      end

      def watch(group) = @engine.call({need: "watch", group:})

      def forget(group) = @engine.call({need: "forget", group:})

      def warning(message) = @engine.call({need: "warn", message:})

      # Never returns the same port twice, because an earlier server may not be listening on its port yet.
      def free_port
        require "socket"
        port = TCPServer.open("127.0.0.1", 0) { |server| server.addr[1] } while port.nil? || @ports.include?(port)
        @ports = [*@ports.last(1000), port]
        port
      end

      # The folder is built in place, because its files may contain their own paths. A marker file beside it shows that
      # it is complete.
      def cached(key, &build)
        require "digest"
        require "fileutils"
        folder = File.join(@cache, Digest::SHA256.hexdigest(Wire.generate(key))[0, 24])
        FileUtils.mkdir_p(@cache)
        File.open("#{folder}.lock", File::RDWR | File::CREAT) do |lock|
          lock.flock(File::LOCK_EX)
          fill(folder, "#{folder}.whole", &build) unless File.exist?("#{folder}.whole") && File.directory?(folder)
        end
        folder
      end

      def remove(path)
        Dir.rmdir(path)
      rescue SystemCallError
        require "fileutils"
        FileUtils.rm_rf(path)
      end

      def close = @home && remove(@home)

      private

      def fill(folder, mark)
        entry = {folder:, key: "cached-#{File.basename(folder)}"}
        FileUtils.rm_rf([mark, folder])
        unless @engine.call({need: "restore", **entry}) && File.directory?(folder)
          FileUtils.rm_rf(folder)
          Dir.mkdir(folder)
          yield folder
          @engine.call({need: "save", **entry})
        end
        File.write(mark, "")
      end

      def home
        @home ||= File.join(temporary, "duel-#{Random.urandom(4).unpack1("H*")}").tap do |folder|
          Dir.mkdir(folder)
          File.chmod(0o711, folder)
          @engine.call({need: "remove", folder:})
        end
      end

      def temporary
        chosen = ENV["TMPDIR"].to_s
        (chosen.start_with?("/") && chosen.bytesize <= LONGEST_TEMPORARY && File.writable?(chosen) && reachable?(chosen)) ? chosen : "/tmp"
      end

      # Whether a server that drops root's rights can reach the folder.
      def reachable?(folder)
        !Process.euid.zero? || folder == "/" || (File.stat(folder).mode.odd? && reachable?(File.dirname(File.realpath(folder))))
      end
    end
  end
end
