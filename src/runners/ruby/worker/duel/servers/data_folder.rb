# frozen_string_literal: true

require "fileutils"

module Duel
  module Servers
    # A copy of a stopped server's files. Restoring it copies only those that a server has touched since, which are a
    # few dozen in a thousand.
    class DataFolder
      # Copies get this modification time, so any write is detected, however coarse the file system's clock.
      UNTOUCHED = Time.at(0)

      # InnoDB may write its log through a memory map, which need not change the date.
      MAPPED = /ib_logfile/

      attr_reader :path

      # +owner+ has the +uid+ and +gid+ of the server, if they are not this process's.
      def initialize(source, path, owner = nil)
        @source = source
        @path = path
        @owner = owner
        @entries = Dir.glob("**/*", base: source).to_h { |name| [name, File.directory?("#{source}/#{name}")] }
        @inodes = {}
      end

      def restore
        Dir.glob("**/*", base: path).each { |name| FileUtils.rm_rf("#{path}/#{name}") unless @entries.key?(name) }
        @entries.each { |name, folder| folder ? restore_folder("#{path}/#{name}") : restore_file(name, "#{path}/#{name}") }
        self
      end

      private

      def restore_folder(target)
        return if File.directory?(target)

        Dir.mkdir(target, 0o700)
        File.chown(@owner[:uid], @owner[:gid], target) if @owner
      end

      def restore_file(name, target)
        return if untouched?(name, target)

        # A file that is emptied and written again makes ext4 flush it to disk. A new one does not.
        File.unlink(target) if File.exist?(target)
        File.open(target, "wb", 0o600) do |file|
          IO.copy_stream("#{@source}/#{name}", file)
          file.chown(@owner[:uid], @owner[:gid]) if @owner
          @inodes[name] = file.stat.ino
        end
        File.utime(UNTOUCHED, UNTOUCHED, target)
      end

      def untouched?(name, target)
        return false if !@inodes.key?(name) || name.match?(MAPPED)

        File.stat(target).then { |stat| stat.mtime == UNTOUCHED && stat.ino == @inodes[name] }
      rescue Errno::ENOENT
        false
      end
    end
  end
end
