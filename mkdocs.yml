site_name: Evenhand
site_description: Finds bias, abuse and personal data in what people write and show.
strict: true
use_directory_urls: false

theme:
  name: material
  # Otherwise each reader's browser asks Google for a font.
  font: false
  features: [content.code.copy, navigation.footer, navigation.sections, search.highlight]
  palette:
    - { media: "(prefers-color-scheme: light)", scheme: default, primary: teal }
    - { media: "(prefers-color-scheme: dark)", scheme: slate, primary: teal }

extra_css: [manual.css]

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

# Files that pages link to outside docs/: see scripts/linked_files.py.
not_in_nav: /repository/

hooks:
  - scripts/http_reference.py
  - scripts/linked_files.py

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            filters: ["!^_", "!^model_config$"]
            heading_level: 3
            members_order: source
            merge_init_into_class: true
            show_attribute_values: false
            show_if_no_docstring: true
            show_labels: false
            show_root_full_path: false
            show_root_heading: true
            show_signature_annotations: true
            show_source: false

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: { permalink: true, toc_depth: 3 }

nav:
  - Overview: index.md
  - First steps:
      - for-editors.md
      - for-moderators.md
      - for-compliance.md
      - for-developers.md
  - Using it:
      - web-app.md
      - moderation.md
      - command-line.md
      - files.md
      - charters.md
      - anonymize.md
      - correct.md
      - translate.md
      - images.md
      - risk.md
      - providers.md
  - Reference:
      - python.md
      - python-reference.md
      - http.md
      - http-reference.md
      - settings.md
      - limits.md
  - Running it:
      - deployment.md
      - tracing.md
      - migration.md
      - accuracy.md
      - performance.md
  - Changing it:
      - architecture.md
      - rules.md
      - training.md
      - contributing.md
