# frozen_string_literal: true

require_relative "kv/client"

module Duel
  # A key-value server for each worker, and a count of the commands that each benchmark sends it.
  module KV
    Duel.plugin(:kv, self)

    SERVER = File.expand_path("kv/server.rb", __dir__)

    module DSL
      # A benchmark that finds +data+ in the store, and nothing else, at the start of every sample.
      def duel_kv(name, data, before_sample: nil, **options, &block)
        duel(name, before_sample: [-> { KV.reset(data) }, *before_sample], **options, &block)
      end
    end

    class << self
      # +env+ names a variable that gets the server's socket, for the project's own client.
      def configure(config, env: "KV_SOCKET")
        config.prepare(:worker) { |worker| start(worker, env) }
        client = config.in_worker { |worker| Client.new.tap { |connection| worker.at_stop { connection.close } } }
        add_metric(config, client)
        client
      end

      def reset(data = {})
        Duel.unmeasured!("Duel::KV.reset")
        client = Client.new
        client.call("FLUSH")
        data.each { |key, value| client.call("SET", key, value) }
      ensure
        client&.close
      end

      private

      def start(worker, env)
        socket = worker.path("kv.sock")
        worker.spawn(worker.ruby, "--disable-gems", SERVER, socket, log: "kv.log")
        worker.wait_until { File.socket?(socket) }
        {"DUEL_KV_SOCKET" => socket, env => socket}
      end

      # STATS counts itself, and Duel learns that and subtracts it.
      def add_metric(config, client)
        metric = config.metric("kv_commands", unit: %w[command commands]) do
          by_command = client.value.stats
          [by_command.values.sum, by_command]
        end
        metric.costly.details { |stretches, sample| describe(stretches, sample.n) }
      end

      def describe(stretches, n)
        sent = Hash.new(0)
        stretches.each do |started, stopped|
          stopped.context.except("STATS").each { |command, count| sent[command] += count - started.context.fetch(command, 0) }
        end
        lines = sent.select { |_, count| count.positive? }.map { |command, count| format("%g× %s", count.fdiv(n), command) }
        lines.sort.join(", ") if lines.any?
      end
    end
  end
end
