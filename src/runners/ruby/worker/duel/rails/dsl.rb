# frozen_string_literal: true

module Duel
  module Rails
    # What the plugin adds to benchmark files.
    module DSL
      # The sign-ins that have a name, and those that hold for the rest of a file, by its path.
      NAMED = {}
      USUAL = {}

      def duel_sign_in(*arguments, **fields, &)
        file = Duel::DSL::Catalog.open_for(:duel_sign_in).current_file
        name = arguments.shift if arguments.first.is_a?(Symbol)
        page, given, surplus = arguments
        raise Error, "duel_sign_in takes a name, a path and fields, in that order" if surplus || !(given.nil? || given.is_a?(Hash))

        user = SignIn.for(page, {**given.to_h, **fields}, &)
        name ? NAMED[name] = user : USUAL[file] = user
        nil
      end

      def duel_request(name = nil, line = nil, rollback: true, **options, &prepare)
        unknown = (options.keys - Request::OPTIONS.keys - %i[as judge] - Duel::DSL::RubyBenchmark::OPTIONS.keys).first
        raise Error, "duel_request has no option #{unknown}:. It takes params:, json:, headers:, status:, rollback:, as: and those of duel" if unknown

        request = Request.new(line, **options.slice(*Request::OPTIONS.keys))
        user = DSL.user_for(options)
        own = {around_iteration: [(ROLLBACK if Rule::FLAG.check(rollback, "rollback: of duel_request")), options[:around_iteration]]}
        given = options.except(:as, *Request::OPTIONS.keys).merge(own)
        duel(name, **given.merge(user&.hooks(rollback:) || {}) { |_, first, last| [first, last] }) do
          env = request.env
          user&.identify(env)
          instance_exec(env, &prepare) if prepare
          request.perform(env)
        end
      end

      def self.user_for(options)
        return USUAL[Duel::DSL::Catalog.open_for(:duel_request).current_file] unless options.key?(:as)

        name = options[:as] or return
        NAMED.fetch(name) { raise Error, "as: of duel_request must be nil or the name of a duel_sign_in above it, such as :admin, not #{name.inspect[0, 80]}" }
      end
    end
  end
end
