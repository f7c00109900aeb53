"""The program that the engine starts for its rounds.

main.py parent N   forks up to N pairs of workers, as it is asked on descriptor 3
main.py single     is one worker, on descriptor 3, with its baton on 4
"""

import sys

from duel_worker import twins
from duel_worker.wire import Baton, Wire
from duel_worker.worker import serve

# The project must not be able to import this file, or the others beside it.
sys.path[:] = [folder for folder in sys.path if folder != __file__.rpartition("/")[0]]

if sys.argv[1] == "parent":
    twins.fork_pairs(int(sys.argv[2]), serve)
else:
    serve(Wire(3), Baton(4, 4))
