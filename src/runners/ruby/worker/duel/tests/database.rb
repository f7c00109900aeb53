# frozen_string_literal: true

# Stands in for .duel.rb in the process that starts empty database servers for the tests. If the project's own file
# says how to run that server, it is run in the same way.

require "duel/host/deferred"

Duel.configure do |c|
  own = Duel::Config.new(root: c.root).extend(Duel::Host::Deferred)
  begin
    own.read(ENV["DUEL_RAILS_CONFIG"])
  rescue Duel::Error
    # The file may need a plugin's constants below its c.use lines.
  ensure
    Duel.config = c
  end

  adapter = ENV.fetch("DUEL_RAILS_DATABASE")
  plugin, options = (adapter == "postgresql") ? [:postgresql, {}] : [:mysql, {scheme: adapter}]
  given = own.deferred.values_at(:rails, plugin).compact.reduce({}, :merge)
  c.use(plugin, **given.slice((plugin == :mysql) ? :server : :bin, :settings, :tcp), **options)
end
