# frozen_string_literal: true

module Duel
  module Profile
    # The class and size of the objects that each line makes. Ruby records no stack for an object, so those made in other
    # people's code are listed under the root.
    class Census < Pass
      def start
        super
        ObjectSpace.trace_object_allocations_start
      end

      def stop
        ObjectSpace.trace_object_allocations_stop
        super
      end

      private

      def observe
        require "objspace"
        sample { GC.disable }
        {"classes" => tally.flat_map { |owner, nodes| nodes.map { |node, sums| [node, name_of(owner), *sums] } }}
      ensure
        ObjectSpace.trace_object_allocations_clear
        GC.enable
      end

      def tally
        class_of = Kernel.instance_method(:class)
        paths = Hash.new { |known, path| known[path] = path }
        classes = {}.compare_by_identity
        ObjectSpace.each_object do |object|
          line = ObjectSpace.allocation_sourceline(object) or next
          node = @tree.child(Tree::ROOT, @tree.site(paths[ObjectSpace.allocation_sourcefile(object)], line))
          sums = (classes[class_of.bind_call(object)] ||= {})[node] ||= [0, 0]
          sums[0] += 1
          sums[1] += ObjectSpace.memsize_of(object)
        end
        classes
      end
    end
  end
end
