# frozen_string_literal: true

module Duel
  module Retained
    # Says where the objects that stay alive are made, per iteration: "1× String at lib/cache.rb:12".
    module Sites
      MOST_ITERATIONS = 32
      LINES = 10

      class << self
        def of(sample)
          require "objspace"
          n = [sample.n, MOST_ITERATIONS].min
          sites = sample.replay(n) { |iterations| survivors(iterations) } || {}
          ranked = sites.sort_by { |site, count| [-count, site] }
          lines = ranked.first(LINES).map { |site, count| "#{count.fdiv(n).round(2).to_s.delete_suffix(".0")}× #{site}" }
          lines << "and #{ranked.size - LINES} more" if ranked.size > LINES
          lines.join("\n") if lines.any?
        end

        private

        # Garbage is collected while tracing is still on. Otherwise the tracer would keep the locations of objects that
        # have been freed.
        def survivors(iterations)
          ObjectSpace.trace_object_allocations do
            iterations.call
            Gauge.collect(true)
          end
          sites = Hash.new(0)
          ObjectSpace.each_object do |object|
            file = ObjectSpace.allocation_sourcefile(object)
            sites[site_of(object, file)] += 1 if file && !file.start_with?("#{HOME}/")
          end
          sites
        ensure
          ObjectSpace.trace_object_allocations_clear
        end

        def site_of(object, file)
          owner = Kernel.instance_method(:class).bind_call(object)
          name = Module.instance_method(:name).bind_call(owner) || "an unnamed class"
          path = file.dup.force_encoding(Encoding::UTF_8).scrub.delete_prefix("#{Duel.config.root}/").sub(%r{\A/.*/gems/}, "")
          "#{name} at #{path}:#{ObjectSpace.allocation_sourceline(object)}"
        end
      end
    end
  end
end
