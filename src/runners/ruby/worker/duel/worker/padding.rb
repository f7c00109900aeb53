# frozen_string_literal: true

module Duel
  module Worker
    # Shifts, by a random amount, the memory addresses of everything that is loaded afterwards. Unrelated edits move
    # code and data too, which changes timings by a percent or two. Padding turns that constant bias into noise, which
    # the rounds average out.
    module Padding
      # One length for each size of slot in the object heap.
      SLOT_FILLERS = [0, 40, 120, 280, 600].freeze

      def self.apply(seed)
        random = @random = Random.new(seed)
        objects = SLOT_FILLERS.map { |bytes| Array.new(random.rand(16_384 / (bytes + 40))) { "." * bytes } }
        chunks = Array.new(random.rand(64..128)) { String.new(capacity: 1 << random.rand(6..11) | random.rand(64)) }
        chunks.each { |chunk| chunk.clear if random.rand(2).zero? }
        # Method and variable tables are laid out by the serial numbers of names.
        names = Array.new(random.rand(64)) { |index| instance_variable_set(:"@padding#{index}", nil) }
        @kept = [objects, chunks, names]
        pad_machine_code
      end

      # A JIT writes each method after the last, so one of random length moves them all. It does nothing until
      # there is a JIT, which an application may turn on as it loads.
      def self.pad_machine_code
        return if respond_to?(:filler) || !Jit.compiled

        steps = Array.new(@random.rand(24)) { ["x += 1", "x = x", "x &= 255"].sample(random: @random) }
        singleton_class.class_eval("def filler(x); #{steps.join(";")}; end", __FILE__, __LINE__)
        (Jit.threshold + 1).times { filler(0) }
      end
    end
  end
end
