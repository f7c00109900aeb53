# frozen_string_literal: true

module Duel
  module PostgreSQL
    # Inside a transaction, the server counts a SELECT that has parameters or is prepared only when the next statement
    # comes. That may be a hook's ROLLBACK, whose cost is left out, so the pg gem's connections send an empty one first.
    class Portals
      WAITING = "SELECT string_agg(pid::text, ',') FROM pg_stat_get_activity(NULL) WHERE state = 'idle in transaction'"

      def initialize
        @connections = Hash.new { |known, pid| known[pid] = find(pid) }
      end

      # +pids+ is the answer to WAITING. True if a statement may have been counted since.
      def close(pids)
        return false unless pids && defined?(::PG::Connection) && alone?

        waiting = pids.split(",").filter_map { |pid| @connections[pid.to_i] }.select { |connection| waiting?(connection) }
        waiting.each { |connection| connection.exec_params("", []).clear }.any?
      end

      private

      # Another thread may be about to use its connection.
      def alone? = Thread.list.all? { |thread| thread == Thread.current || thread.stop? }

      def find(pid) = ObjectSpace.each_object(::PG::Connection).find { |connection| !connection.finished? && connection.backend_pid == pid }

      def waiting?(connection) = !connection.finished? && connection.transaction_status == ::PG::PQTRANS_INTRANS
    end
  end
end
