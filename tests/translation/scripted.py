"""A translator whose answers a test chooses, for the faults that a real model makes only now and then."""


class Scripted:
    is_fake = True

    def __init__(self, offer=lambda sentence: [f"TR {sentence}"]):
        self._offer, self.asked = offer, []

    def translate(self, sentences, source, target):
        self.asked += [(sentence, source, target) for sentence in sentences]
        return [self._offer(sentence) for sentence in sentences]

    def version(self, source, target):
        return "scripted"
