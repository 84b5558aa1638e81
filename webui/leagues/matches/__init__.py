"""A match from the queue to its stored result: leases, roll call, recording and pruning."""
