# frozen_string_literal: true

module Duel
  module Rails
    # Finds the pages for which <tt>duel init</tt> writes benchmarks.
    module Routes
      class << self
        # The paths of the application's own routes that need no parameters and answer a GET with 2xx.
        def answering
          ::Rails.application.try(:reload_routes_unless_loaded)
          plain = ::Rails.application.routes.routes.select { |route| route.verb.include?("GET") && route.required_parts.empty? && own?(route) }
          plain.map { |route| route.format({}).presence || "/" }.uniq.select { |path| answers?(path) }
        end

        private

        # A live stream may never end.
        def own?(route)
          controller = "#{route.defaults[:controller].to_s.camelize}Controller".safe_constantize
          return false if controller.nil? || controller.include?(::ActionController::Live)

          file, = Object.const_source_location(controller.name)
          controller.name == "Rails::HealthController" || (file.to_s.start_with?("#{::Rails.root}/") && !file.include?("/gems/"))
        end

        def answers?(path)
          request = Request.new(path, status: 200..299)
          Jobs.keep
          Transactions.undone do
            request.perform(request.env)
            Jobs.perform
          end
          true
        rescue
          false
        end
      end
    end
  end
end
