"use strict";
// Figures as people write them, as in reports/tables/vocabulary.cpp.
/* exported formatFigure, formatChange, formatNumber */

/** No digit before the point is rounded away.
 * @param {number} value @param {number} digits @returns {string} */
function formatNumber(value, digits) {
  if (value !== 0 && (Math.abs(value) < 1e-4 || Math.abs(value) >= 1e15)) return value.toExponential(digits - 1);
  return value.toLocaleString("en-US", Math.abs(value) >= 10 ** (digits - 1) ? {maximumFractionDigits: 0} : {maximumSignificantDigits: digits});
}

/** @param {number} value @param {string} form @param {string} currency @param {number} [more] digits @returns {string} */
function formatFigure(value, form, currency, more = 0) {
  if (form === "share") return `${formatNumber(100 * value, 3 + more)}%`;
  if (form === "watts") {
    if (value >= 1e6) return `${formatNumber(value / 1e6, 3 + more)} MW`;
    return value >= 1e3 ? `${formatNumber(value / 1e3, 3 + more)} kW` : `${formatNumber(value, 3 + more)} W`;
  }
  if (form !== "money") return formatNumber(value, 4 + more);
  if (value >= 1e9) return `${currency}${formatNumber(value / 1e9, 4 + more)}B`;
  if (value >= 1e6) return `${currency}${formatNumber(value / 1e6, 4 + more)}M`;
  return currency + (value >= 1 && value < 100 && more === 0 && !Number.isInteger(value) ? value.toFixed(2) : formatNumber(value, 3 + more));
}

/** @param {number} share @returns {string} */
function formatChange(share) {
  const size = 100 * Math.abs(share);
  const digits = share < -0.99 && share > -1 ? formatNumber(Math.min(size, 99.99), 4) : formatNumber(size, 2);
  return `${share < 0 ? "\u2212" : "+"}${digits}%`;
}
