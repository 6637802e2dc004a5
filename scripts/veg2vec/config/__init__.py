"""Every setting, defined once. Each stage has its own module, so that an edit reruns only that stage."""
