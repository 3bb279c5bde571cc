from bulbous_p2p.conformance import Conformance


class TestGoofspiel(Conformance):
    game = "goofspiel"
