# frozen_string_literal: true

# Writes out the gems that BUNDLE_GEMFILE resolves to, so that workers can use them without running Bundler. The format
# is fields that end in a null byte, and rows that end in another. JSON would need a library that the bundle may also
# contain.

require "bundler"

before = $LOADED_FEATURES.dup
specs = Bundler.setup.requested_specs.to_a
on_disk = specs.select { |spec| spec.source.is_a?(Bundler::Source::Path) && !spec.source.is_a?(Bundler::Source::Git) }
folders = [Bundler.root.to_s, *on_disk.map(&:full_gem_path)]
within = ->(some, file) { some.any? { |folder| file.start_with?("#{folder}/") } }
required = ($LOADED_FEATURES - before).select { |file| within.call(folders, file) && !within.call(Gem.path, file) }
inputs = Bundler.definition.gemfiles + on_disk.map(&:loaded_from) + required

# A git gem's own gemspec may run git or load the library, so workers get one that is plain data.
gemspec_of = lambda do |spec|
  next if on_disk.include?(spec)
  next spec.loaded_from if File.basename(File.dirname(spec.loaded_from.to_s)).match?(/\A(specifications|default)\z/)

  File.join(File.dirname(ARGV[0]), "#{spec.full_name}.gemspec").tap do |file|
    located = "spec.full_gem_path = #{spec.full_gem_path.dump}\nspec.extension_dir = #{spec.extension_dir.dump}\nspec\n"
    File.write(file, "#{spec.to_ruby.sub("Gem::Specification.new", "spec = \\0")}#{located}")
  end
end

# Default gems are on the load path already, behind the others.
paths = specs.reject(&:default_gem?).flat_map(&:full_require_paths)
rows = [
  *(($LOAD_PATH & paths) | paths).map { |path| ["path", path] },
  *specs.map { |spec| ["gem", spec.name, spec.version, spec.full_gem_path, *gemspec_of.call(spec)] },
  *inputs.map { |file| ["input", file] }
]
File.binwrite(ARGV[0], rows.map { |row| row.map { |field| field.to_s.b }.join("\0") }.join("\0\0"))
