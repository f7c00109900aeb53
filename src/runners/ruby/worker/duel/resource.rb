# frozen_string_literal: true

require_relative "resource/child"
require_relative "resource/site"
require_relative "resource/preparation"

module Duel
  # What a +prepare+ block receives: a folder and processes of its own, which last as long as its version or worker.
  class Resource
    include Spellings::Resource

    # Most servers answer within milliseconds, and every worker waits for its own.
    FIRST_PAUSE = 0.001
    LONGEST_PAUSE = 0.02

    attr_reader :name, :dir, :root, :ruby, :env

    def initialize(site, name:, root:, ruby:, env:)
      @site = site
      @name = name
      @root = root
      @ruby = ruby
      @env = env
      @dir = site.new_folder
      @children = []
      @spawned = []
      @stops = []
      @logs = 0
    end

    def path(name) = File.join(dir, name)

    # Runs a command to its end, and returns its output. What it leaves running is stopped with the spawned processes.
    def run(*command, log: nil, **options)
      child = start(command, log, "TERM", options)
      child.wait
      @children.delete(child).stop unless child.lingers?
      child.success? ? child.output : failed(child.account)
    end

    # Starts a process that is stopped when the worker or the run ends, and returns its id.
    def spawn(*command, log: nil, stop_signal: "TERM", **options)
      @spawned << start(command, log, stop_signal, options)
      @spawned.last.pid
    end

    # Waits for a spawned process that has been told to end, and fails unless it ends well.
    def wait(pid)
      child = disown(pid)
      wait_until("process #{pid} to end") { child.ended? }
      @children.delete(child).stop
      child.success? || failed(child.account)
    end

    # Stops a spawned process now, as the end of the worker or the run would.
    def kill(pid)
      @children.delete(disown(pid)).stop
      nil
    end

    # Returns the block's value as soon as that is true. A refused connection or a missing file means "not yet".
    def wait_until(what = nil, timeout: @site.timeout)
      deadline = now + timeout
      pause = FIRST_PAUSE
      loop do
        value = begin
          yield
        rescue Errno::ECONNREFUSED, Errno::ENOENT
          nil
        end
        return value if value

        check_waiting(what, timeout, deadline)
        sleep pause
        pause = [pause * 1.3, LONGEST_PAUSE].min
      end
    end

    def failed(message) = raise(Failed, "#{name}: #{message}")

    # Adds a sentence to the warnings of the run's report.
    def warning(message)
      @site.warning(message.to_s)
      nil
    end

    def at_stop(&block)
      @stops.unshift(block || raise(Error, "at_stop needs a block"))
      nil
    end

    def port = @site.free_port

    # The folder that the block fills, the first time that +key+ is asked for in this run or any before it.
    def cached(key, &build)
      raise Error, "cached needs a block that fills the folder" unless build

      @site.cached(key, &build)
    end

    def stop
      children = -> { Duel.finish(@children.slice!(0..).reverse.map { |child| child.method(:stop) }) }
      Duel.finish([*@stops.slice!(0..), children, -> { @site.remove(dir) }])
    end

    def inspect = "#<Duel::Resource #{name}>"

    private

    def start(command, log, stop_signal, options)
      extra = command.first.is_a?(Hash) ? command.shift.to_h { |key, value| [key.to_s, value&.to_s] } : {}
      raise Error, "run and spawn need a command" if command.empty?

      command = command.map { |word| word.is_a?(Array) ? word : word.to_s }
      log = File.expand_path(log || "process-#{@logs += 1}.log", dir)
      Child.new(@site, env.merge(extra), command, log, stop_signal, {chdir: root, **options}).tap { |child| @children << child }
    rescue SystemCallError => error
      failed("could not start #{command.join(" ")}: #{error.message}")
    end

    # After this, +wait_until+ no longer fails when the process ends.
    def disown(pid)
      @spawned.delete(@spawned.find { |child| child.pid == pid }) or raise Error, "#{pid.inspect} is not the id of a process that spawn started here"
    end

    def check_waiting(what, timeout, deadline)
      gone = @spawned.find(&:ended?)
      failed(gone.account) if gone
      return if now < deadline

      waited = "timed out after #{format("%g", timeout)} s of waiting#{" for #{what}" if what}. If it needs longer, raise --timeout"
      failed([waited, *@spawned.map(&:log_end)].reject(&:empty?).join("\n"))
    end

    def now = Process.clock_gettime(Process::CLOCK_MONOTONIC)
  end
end
