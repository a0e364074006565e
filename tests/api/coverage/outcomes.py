"""A report's JSON, in few words."""


def states(report):
    return {f"{one['method']} {one['path']}": one["state"] for one in report["operations"]}


def departures(report):
    """Each with its kind, its field, and the first operation and test."""
    return [
        (one["kind"], one["field"], seen["operation"], seen["status"], *seen["tests"][:1])
        for one in report["departures"]
        for seen in one["sightings"][:1]
    ]
