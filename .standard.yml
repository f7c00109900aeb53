ruby_version: 3.1
ignore:
  - "node_modules/**/*"
  - "**/tmp/**/*"
