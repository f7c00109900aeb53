# frozen_string_literal: true

module Duel
  module Benchmark
    class Driver
      # Keeps a prelude from putting some other copy of the project ahead of this side's own.
      module Checkout
        class << self
          # Requires +gems+, and runs the block. In it, +gem+ ignores the project's own name, and folders from outside the
          # project that are added to the load path go to its end.
          def keeping(root, gems)
            @root = "#{File.realpath(root)}/"
            @known = $LOAD_PATH.dup
            Session::Loader::MAIN.extend(self)
            gems.each { |name| require name }
            yield
          ensure
            arrange
            @known = nil
          end

          def own?(name) = File.file?("#{@root}#{name}.gemspec") || [name, name.tr("-", "/")].include?(Duel.config.library.to_s)

          def arrange
            return unless @known

            outside = ($LOAD_PATH - @known).reject { |folder| "#{File.expand_path(folder)}/".start_with?(@root) }
            $LOAD_PATH.replace($LOAD_PATH - outside + outside) if outside.any?
          end
        end

        private

        def gem(name, *) = Checkout.own?(name.to_s) || super

        def require(feature)
          Checkout.arrange
          super
        end
      end
    end
  end
end
