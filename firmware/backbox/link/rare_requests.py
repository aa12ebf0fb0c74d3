"""Now service_requests.py. This goes once nothing imports it."""

from backbox.link.greeting import MACHINE_FILE as MACHINE_FILE
from backbox.link.service_requests import do_walk as do_walk
