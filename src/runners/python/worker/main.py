"""The program that the engine starts for its rounds.

main.py parent N   forks up to N pairs of workers, as it is asked on descriptor 3
main.py single     is one worker, on descriptor 3, with its baton on 4
"""

import os
import sys

# A process that multiprocessing starts imports this file again, and cannot find the package.
if __name__ == "__main__":
    from duel_worker.collector import collector

    collector.begin_set_up()

    from duel_worker.twins import fork_pairs
    from duel_worker.wire import Baton, Wire
    from duel_worker.worker import serve

    # The project must not be able to import this file, or the others beside it.
    sys.path[:] = [folder for folder in sys.path if folder != os.path.dirname(os.path.realpath(__file__))]

    if sys.argv[1] == "parent":
        fork_pairs(int(sys.argv[2]), serve)
    else:
        serve(Wire(3), Baton(4, 4))
    # A thread that the project left running must not keep the process alive.
    os._exit(0)
