- id: evenhand-bias
  name: evenhand bias
  description: Finds biased wording in documentation.
  entry: evenhand bias
  language: python
  files: (?i)\.(md|markdown|rst|txt)$
  exclude: (?i)(^|/)(requirements|constraints|cmakelists|licen[sc]e)[^/]*$
  # One process loads the model once, and already uses every core.
  require_serial: true
