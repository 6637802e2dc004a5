"""The system of Korpusik, Collins and Glass (2017), which needs the `neural` extra."""
