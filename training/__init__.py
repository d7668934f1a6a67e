"""From a data folder to the encoder's adapter, its thresholds and its model card."""
