"""The table that the bot's and the review's benchmarks print."""


def row(measure, measured, target, is_met):
    print(f"| {measure} | {measured} | {target} | {'met' if is_met else 'MISSED'} |", flush=True)
