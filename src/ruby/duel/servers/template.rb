# frozen_string_literal: true

module Duel
  module Servers
    # The files of a database as workers are to find it, and the copies that they take turns to use.
    class Template
      # +scripts+ are the SQL that makes the same tables and rows in an empty database.
      attr_reader :path, :scripts

      # The block makes an empty folder for a copy.
      def initialize(path, scripts, owner, &new_folder)
        @path = path
        @scripts = scripts
        @owner = owner
        @new_folder = new_folder
        @idle = []
      end

      # The path of a copy that is the caller's for good.
      def take = next_copy.path

      # The path of a copy that is the worker's while it lasts. Its server has ended before another worker is prepared.
      def lend(worker)
        copy = next_copy
        worker.at_stop { @idle << copy }
        copy.path
      end

      private

      def next_copy = (@idle.pop || DataFolder.new(path, @new_folder.call, @owner)).restore
    end
  end
end
