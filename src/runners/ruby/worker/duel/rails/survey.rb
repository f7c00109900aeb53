# frozen_string_literal: true

module Duel
  module Rails
    # Visits an application's pages for <tt>duel init</tt>, first as a stranger and then, if it can sign in, as a user.
    # src/cli/init/pages.ts reads what it found.
    class Survey
      Visit = Struct.new(:path, :status, :target, :body, :queries, :route) do
        def answered? = (200..299).cover?(status)
      end

      MOST_LINKED = 40
      SIGN_IN = /(log|sign)[-_]?(in|on)|session|\bauth/i
      PASSWORD = /<input\s[^>]*type=["']password/

      def self.write(file) = File.write(file, Wire.generate(new.to_h))

      def to_h
        anonymous = explore(nil)
        locked = anonymous.select { |page| locked?(page) }
        door = locked.filter_map(&:target).tally.max_by(&:last)&.first
        code, user = sign_in(locked)
        # A login page is not worth measuring, and it may redirect a user who is signed in.
        pages = (user ? explore(user) : anonymous).select { |page| page.answered? && page.path != door && !Refusal::LOGIN.match?(page.path) }
        {
          pages: pages.map { |page| {path: page.path, queries: page.queries} }, locked: locked.map(&:path) - pages.map(&:path) - [door],
          routes: (locked + pages).to_h { |page| [page.path, page.route] }.compact.except(*Routes.plain),
          signIn: code, door:, fields: door ? fields_at(door) : [], hasUsers: user_model&.exists?,
          likelySignIn: ways(user_model || "User").keys.first
        }
      end

      private

      # Visits the pages that need no parameters, and then one linked page for each other action.
      def explore(user)
        pages = Routes.plain.map { |path| visit(path, user) }
        seen = pages.to_set { |page| Routes.action_of(page.path) } << nil
        most = pages.size + MOST_LINKED
        # The list grows as it is read.
        pages.each do |page|
          links = page.answered? ? Routes.linked_from(page.body) : [*page.target]
          links.each { |path| pages << visit(path, user) if pages.size < most && Routes.worth_visiting?(path) && seen.add?(Routes.action_of(path)) }
        end
      end

      def visit(path, user = nil)
        env = Request.new(path).env
        body = "".b
        queries = 0
        count = proc { |*, query| queries += 1 unless query[:name] == "SCHEMA" }
        Jobs.keep
        response = Transactions.undone do
          ::ActiveSupport::Notifications.subscribed(count, "sql.active_record") do
            Response.new(user ? user.identify(env) : env) { |part| body << part.b }.tap { Jobs.perform }
          end
        end
        route = ::ActionDispatch::Request.new(env).try(:route_uri_pattern)&.delete_suffix("(.:format)")
        Visit.new(path, response.status, response.target&.slice(/\A[^?#]*/), body.force_encoding(Encoding::UTF_8).scrub, queries, route)
      rescue StandardError, ScriptError
        Visit.new(path, 500, nil, "", 0)
      end

      def locked?(page) = page.status == 401 || page.target&.then { |target| target.match?(SIGN_IN) || fields_at(target).any? }

      # The names that a user fills in, if the page has a form that asks for one password.
      def fields_at(path)
        (@fields ||= {})[path] ||= begin
          forms = Routes.worth_visiting?(path) ? visit(path).body.scan(%r{<form\s.*?</form>}m) : []
          inputs = forms.find { |form| form.scan(PASSWORD).one? }.to_s.scan(/<input\s[^>]*>/)
          inputs.grep(/type=["'](text|email|password)/).filter_map { |input| input[/\sname=["'][^"']*?(\w+)\]?["']/, 1] }
        end
      end

      # The first way to sign in that opens a locked page: the code of its block, and the user.
      def sign_in(locked)
        model = user_model
        return unless locked.any? && model&.exists?

        ways(model).map { |code, block| [code, SignIn.new(&block)] }.find { |_, user| opens?(user, locked) }
      end

      def ways(model)
        direct = SignIn::Direct.possible? ? {"#{model}.first" => proc { model.first }} : {}
        direct.merge("session[:user_id] = #{model}.first.id" => proc { session[:user_id] = model.first.id })
      end

      def opens?(user, locked)
        user.establish
        locked.any? { |page| visit(page.path, user).answered? }
      rescue
        false
      end

      def user_model
        model = (::Devise.mappings.values.first&.to if defined?(::Devise)) || "User".safe_constantize
        model if model.try(:table_exists?)
      end
    end
  end
end
