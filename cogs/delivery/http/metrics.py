"""Counts and timings of the traffic with Discord."""

from prometheus_client import CollectorRegistry, Counter, Histogram


class Metrics:
    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        self.response_seconds = Histogram(
            "hearts_response_seconds",
            "Time from receiving a click or command to Discord accepting the answer",
            buckets=(0.05, 0.1, 0.25, 0.5, 1, 2, 3),
            registry=self.registry,
        )
        self.requests = Counter(
            "hearts_requests", "Requests to Discord, by token", ["token"], registry=self.registry
        )
        self.errors = Counter(
            "hearts_errors", "Failed requests and clicks, by kind", ["kind"], registry=self.registry
        )
