# frozen_string_literal: true

module Duel
  module Host
    # Finds the candidate's plugins, so that both sides' workers can load them without loading any other code of the
    # candidate.
    class PluginFiles
      def initialize(root, load_path)
        @lib = File.join(root, "lib")
        @folders = ([@lib] | load_path).select { |folder| File.directory?("#{folder}/duel") && !File.file?("#{folder}/duel.rb") }
      end

      # Where to look before the built-in plugins.
      def search_path = [@lib, *@folders.select { |folder| plugin_gem?(folder) }]

      # The folders for the front of a worker's load path. An installed plugin gem is used where it is. Any other folder
      # may hold code under test, so only the plugin's own files are copied out of it.
      def share(site)
        used = @folders.to_h { |folder| [folder, loaded_from(folder)] }.reject { |_, files| files.empty? }
        used.map do |folder, files|
          next folder if plugin_gem?(folder) && installed?(folder)

          copy(folder, plugin_gem?(folder) ? Dir.children(folder) : files, site.new_folder)
        end
      end

      private

      def plugin_gem?(folder) = folder != @lib && folder.match?(%r{/duel-[^/]+/lib\z})

      def installed?(folder) = File.directory?("#{folder}/../../../specifications") || folder.include?("/bundler/gems/")

      # Returns the files that were loaded from the folder's duel/. A folder named like one of them is included, because
      # the plugin may load its files later.
      def loaded_from(folder)
        prefixes = ["#{folder}/", "#{File.realpath(folder)}/"]
        files = prefixes.flat_map do |prefix|
          $LOADED_FEATURES.select { |feature| feature.start_with?("#{prefix}duel/") }.map { |feature| feature.delete_prefix(prefix) }
        end
        files | files.map { |file| file.delete_suffix(".rb") }.select { |name| File.directory?("#{folder}/#{name}") }
      end

      def copy(folder, names, target)
        require "fileutils"
        names.each do |name|
          FileUtils.mkdir_p(File.dirname("#{target}/#{name}"))
          FileUtils.cp_r("#{folder}/#{name}", File.dirname("#{target}/#{name}"))
        end
        target
      end
    end
  end
end
