# frozen_string_literal: true

module Duel
  module Rails
    # The application's own GET routes, for <tt>duel init</tt>.
    module Routes
      # A token or a UUID may differ from one load of the data to the next, and a file is no page.
      UNSTEADY = %r{(?=[a-z]*\d)[a-z\d]{16}|\h{8}-\h{4}-|\.(?!html\z)\w+\z|\A/rails/}i

      class << self
        # The paths that need no parameters.
        def plain
          ::Rails.application.try(:reload_routes_unless_loaded)
          routes = ::Rails.application.routes.routes.select { |route| route.verb.include?("GET") && route.required_parts.empty? && own?(route.defaults) }
          routes.map { |route| route.format({}).presence || "/" }.uniq.grep_v(Refusal::LEAVING)
        end

        # The paths within the application that a page links to or loads into a frame, without their queries.
        def linked_from(html)
          html.scan(%r{<(?:a|turbo-frame)\s[^>]*?(?:href|src)="(?:https?://localhost)?(/(?!/)[\w/.%~-]*)["?#]}).flatten.uniq
        end

        def worth_visiting?(path) = path.match?(%r{\A/(?!/)}) && !path.match?(UNSTEADY) && !path.match?(Refusal::LEAVING)

        # The controller and action that a path leads to, if they are the application's own.
        def action_of(path)
          found = ::Rails.application.routes.recognize_path(path)
          found.values_at(:controller, :action) if own?(found)
        rescue
          nil
        end

        private

        # A live stream may never end.
        def own?(route)
          controller = "#{route[:controller].to_s.camelize}Controller".safe_constantize
          return false if controller.nil? || controller.include?(::ActionController::Live)

          file, = Object.const_source_location(controller.name)
          controller.name == "Rails::HealthController" || (file.to_s.start_with?("#{::Rails.root}/") && !file.include?("/gems/"))
        end
      end
    end
  end
end
