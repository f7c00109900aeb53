# frozen_string_literal: true

module Duel
  module Worker
    module Sharing
      # Sums up what loading left in this process: the files, the environment, and every named module's ancestors,
      # methods, constants and variables. Two loads with equal digests differ at most deep inside their objects.
      class State
        # Other names are temporary, or belong to Ruby's internals or to libraries that keep records of the loading.
        NAME = /\A(?!(Duel|Gem|Bundler|Bootsnap|Zeitwerk)(::|\z))[[:upper:]][[:word:]]*(::[[:upper:]][[:word:]]*)*\z/

        # How far to follow a value's contents, and the largest collection to look into.
        DEPTH = 2
        WIDTH = 16

        # A word with a digit may be a process id, an object id, a hash code or a random name.
        SERIAL = /-?\b[a-zA-Z_]*\d\w*/

        PRIME = 2**61 - 1

        # A module may override any of these.
        MODULE = %i[
          name ancestors instance_methods private_instance_methods instance_method constants autoload? const_get
          const_source_location class_variables class_variable_get
        ].to_h { |name| [name, Module.instance_method(name)] }.freeze
        OBJECT = %i[class singleton_class instance_variables instance_variable_get].to_h { |name| [name, Kernel.instance_method(name)] }.freeze
        SUPERCLASS = Class.instance_method(:superclass)

        # +variables+ name the parts of the environment that differ from one worker to the next.
        def initialize(root, variables)
          @root = "#{root}/".b
          @variables = variables
          @names = Hash.new { |names, mod| names[mod] = MODULE[:name].bind_call(mod)&.slice(NAME) }.compare_by_identity
        end

        # A child process does the work, which leaves the worker's heap as it was.
        def digest
          reader, writer = IO.pipe
          pid = fork do
            GC.disable
            $VERBOSE = nil
            writer.write(lines.sum { |line| line.unpack1("H*").hex % PRIME })
          ensure
            exit!(0)
          end
          writer.close
          Integer(reader.read).to_s
        ensure
          reader.close
          Process.wait(pid) if pid
        end

        private

        def lines
          files = $LOADED_FEATURES.reject { |file| file.b.start_with?(HOME.b) }.partition { |file| own?(file) }
          modules = ObjectSpace.each_object(Module).select { |mod| @names[mod] }
          [files, $LOAD_PATH.map(&:to_s).sort, ENV.to_h.except(*@variables).sort].map(&:inspect) + modules.map { |mod| describe_module(mod) }
        end

        def describe_module(mod)
          methods = [mod, OBJECT[:singleton_class].bind_call(mod)].map { |owner| [ancestors_of(owner), methods_of(owner)] }
          variables = variables_of(mod) + MODULE[:class_variables].bind_call(mod, false).map { |name| [name, MODULE[:class_variable_get].bind_call(mod, name)] }
          [@names[mod], methods, constants_of(mod), variables.any? ? describe_all(variables, DEPTH, own_constant?(Object, @names[mod])) : ""].join(", ")
        end

        def ancestors_of(mod)
          ancestors = MODULE[:ancestors].bind_call(mod)
          parent = SUPERCLASS.bind_call(mod) if Class === mod
          ancestors.first(parent ? ancestors.index(parent) + 1 : ancestors.size).filter_map(&@names)
        end

        # The lines on which they were defined tell whose definitions won.
        def methods_of(mod)
          names = MODULE[:instance_methods].bind_call(mod, false) + MODULE[:private_instance_methods].bind_call(mod, false)
          [names.size, names.sum { |name| MODULE[:instance_method].bind_call(mod, name).source_location&.then { |file, line| file.size * line } || 0 }].inspect
        end

        def constants_of(mod)
          MODULE[:constants].bind_call(mod, false).sort.map do |name|
            next name if MODULE[:autoload?].bind_call(mod, name, false)

            value = MODULE[:const_get].bind_call(mod, name, false)
            own = !(Module === value) && own_constant?(mod, name)
            [name, (Numeric === value && !own) ? value : describe(value, DEPTH, own)]
          rescue NameError
            name
          end
        end

        # The project's own text and numbers are left out. Each worker makes them anew, often at random.
        def describe(value, depth, own)
          case value
          when nil, true, false then value.inspect
          when Module then @names[value].to_s
          when String, Symbol, Integer, Float then (own && !(Symbol === value)) ? "own" : value.inspect.gsub(SERIAL, "#")
          when Array, Hash then "#{value.size} #{describe_all(items_of(value, own), depth - 1, own) if depth > 0 && value.size <= WIDTH}"
          else "#{@names[OBJECT[:class].bind_call(value)]} #{describe_all(variables_of(value), depth - 1, own) if depth > 0}"
          end
        end

        # The order is left out, as it often follows that of Ruby's method tables, which padding changes.
        def describe_all(named, depth, own) = "(#{named.map { |name, value| "#{name} #{describe(value, depth, own)}" }.sort.join(", ")})"

        def items_of(collection, own) = (Hash === collection) ? collection.map { |key, item| [describe(key, 0, own), item] } : collection.map { |item| [nil, item] }

        def variables_of(object) = OBJECT[:instance_variables].bind_call(object).map { |name| [name, OBJECT[:instance_variable_get].bind_call(object, name)] }

        # A module keeps its name after its constant is removed.
        def own_constant?(mod, name)
          own?(MODULE[:const_source_location].bind_call(mod, name)&.first.to_s)
        rescue NameError, TypeError
          false
        end

        def own?(file) = file.b.start_with?(@root) && !file.include?("/gems/")
      end
    end
  end
end
