from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.special import ndtri

from seedesk.history.drivers import Floats
from seedesk.learners.recommended.terms import TOTAL, Design, Term, Terms

P = dict(
    mu=0.95,
    sexp=0.2,
    pnone=0.15,
    snone=0.5,
    single=0.5,
    dev=0.08,
    dirich=0.1,
    shared=0.7,
    pmult=0.3,
    each=0.3,
    ord=0.12,
    cat=0.18,
    noise=0.4,
    nsp=0.5,
    sp=0.5,
    gsp=0.3,
    het=0.2,
    hmu=-0.05,
    shr=8,
    nsd=0.5,
    arith=1,
    pown=0.7,
    odrv=0.5,
    osexp=0.1,
    rot=0,
    D=48,
)


@cache
def _draws(count: int, rot=0) -> Floats:
    """(16, count) shares between 0 and 1, evenly spread along each row and nearly unrelated between rows."""
    primes = np.array([2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53])
    turns = np.outer(np.sqrt(primes), np.arange(1, count + 1) ** 2 + rot * np.arange(count)) % 1
    return (turns.argsort().argsort() + 0.5) / count


class Priors:
    def __init__(self, terms: Terms, past: Design) -> None:
        D = P["D"]
        u = _draws(D, P["rot"])
        z = ndtri(u)
        kinds = terms.kinds
        p = len(kinds)
        ar = np.arange(D)
        sh = terms.shares
        size = kinds == Term.SIZE
        k = size.sum()
        w = np.zeros((D, p))
        if k:
            order = np.argsort(-sh, kind="stable")
            single = u[0] < P["single"]
            pick = order[np.searchsorted(np.cumsum(sh[order]), u[0] / max(P["single"], 1e-9)).clip(max=k - 1)]
            w[ar[single], pick[single]] = 1
            w[~single] = (1 - P["arith"]) * sh
            w[~single, TOTAL] = P["arith"]
        none = u[1] < P["pnone"]
        own = np.zeros(D, bool)
        if (kinds == Term.OWN).any():
            own = u[2] < P["pown"]
            t = np.where(own, 1, 0.5 if k else 1)[:, None]
            w = (1 - t) * w + t * (kinds == Term.OWN)
            none &= ~own
        g = np.exp(P["sp"] * z[3:9] + P["gsp"] * z[9])
        mult = kinds == Term.MULTIPLIER
        step = kinds == Term.STEP
        shr = np.where(own, P["odrv"], 1) / np.sqrt(
            1 + (mult.sum() + step.sum() + len(np.unique(terms.categories))) / P["shr"]
        )
        self.mean = np.where(none, 0, P["mu"])[:, None] * w + np.outer((u[10] < P["pmult"]) & ~own, mult)
        se = np.where(none, P["snone"], np.where(own, P["osexp"], P["sexp"])) * g[0]
        sd = np.outer(P["dev"] * g[1] / np.sqrt(max(k, 1)), size) + shr[:, None] * (
            np.outer(P["each"] * g[2], mult)
            + np.outer(P["ord"] * g[3], step)
            + np.outer(P["cat"] * g[4], kinds == Term.LEVEL)
        )
        sd[:, 0] = 1000
        w2 = w * se[:, None]
        C = (
            w2[:, :, None] * w2[:, None, :]
            + ((P["shared"] * g[5] * np.where(own, P["odrv"], 1)) ** 2)[:, None, None] * np.outer(mult, mult)
            + (P["dirich"] * g[1] ** 2)[:, None, None] * (np.diag(sh) - np.outer(sh, sh))
        )
        C[:, np.arange(p), np.arange(p)] += sd**2
        self.covariance = C
        self._w = w
        S = w @ past.values.T
        self._s0 = S.mean(1, keepdims=True)
        self._ss = S.std(1, keepdims=True) + 0.1
        self._noise = (
            P["noise"] * np.exp(P["nsp"] * z[11] + P["gsp"] * z[9])[:, None] * self._ss ** P["nsd"]
        ) ** 2
        self._het = (P["hmu"] + P["het"] * z[12])[:, None]
        self._sq = self.mean**2 + np.einsum("dpp->dp", C)

    def noise(self, d: Design) -> Floats:
        return (
            self._noise * np.exp(2 * self._het * ((self._w @ d.values.T - self._s0) / self._ss).clip(-2, 2))
            + self._sq @ d.doubt.T
        )

    def pooled(self) -> tuple[Floats, Floats]:
        return self.mean.mean(axis=0), self.covariance.mean(axis=0) + np.cov(self.mean.T)
