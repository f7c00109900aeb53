# frozen_string_literal: true

require "kit"

duel("checksum") { Kit.run_checksum }
duel("lookup") { Kit.run_lookup }
duel("dispatch") { Kit.run_dispatch }
duel("structs") { Kit.run_structs }
duel("builder") { Kit.run_builder }
duel("format") { Kit.run_format }
duel("regexp") { Kit.run_regexp }
duel("words") { Kit.run_words }
duel("errors") { Kit.run_errors }
duel("escape") { Kit.run_escape }
duel("sort") { Kit.run_sort }
duel("serialize") { Kit.run_serialize }
