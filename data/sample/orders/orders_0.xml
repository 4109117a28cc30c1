<?xml version="1.0" encoding="UTF-8" ?>
<orders>
  <order id="0" status="paid">
    <placed>2024-03-02T12:45:48Z</placed>
    <customer>
      <name>Halpa Tiostweijü</name>
      <country>Venzo</country>
    </customer>
    <item sku="S13953">
      <qty>7</qty>
      <price>748.24</price>
    </item>
    <item sku="S16308">
      <qty>7</qty>
      <price>115.33</price>
    </item>
    <note>Weiwei &amp; Umalum</note>
  </order>
  <order id="1" status="paid">
    <placed>2024-03-02T10:45:50Z</placed>
    <customer>
      <name>Maralum Räum</name>
      <country>Brinbö</country>
    </customer>
    <item sku="S14539">
      <qty>3</qty>
      <price>735.41</price>
    </item>
    <item sku="S8562">
      <qty>1</qty>
      <price>185.70</price>
    </item>
    <item sku="S9374">
      <qty>1</qty>
      <price>400.95</price>
    </item>
    <item sku="S7791">
      <qty>7</qty>
      <price>290.42</price>
    </item>
  </order>
  <order id="2" status="sent">
    <placed>2024-03-01T09:13:31Z</placed>
    <customer>
      <name>Inbrin Görkescepa</name>
      <country>Dangör</country>
    </customer>
    <item sku="S17578">
      <qty>8</qty>
      <price>346.07</price>
    </item>
    <note>Haljü &amp; Rärä</note>
  </order>
  <order id="3" status="sent">
    <placed>2024-03-07T22:43:44Z</placed>
    <customer>
      <name>Bringörpa Fakespafa</name>
      <country>Emmar</country>
    </customer>
    <item sku="S6533">
      <qty>6</qty>
      <price>818.59</price>
    </item>
    <item sku="S8472">
      <qty>5</qty>
      <price>402.42</price>
    </item>
    <item sku="S5303">
      <qty>3</qty>
      <price>577.58</price>
    </item>
    <item sku="S16182">
      <qty>8</qty>
      <price>143.48</price>
    </item>
  </order>
  <order id="4" status="paid">
    <placed>2024-03-03T10:57:53Z</placed>
    <customer>
      <name>Loselsel Zomarnu</name>
      <country>Ostinrä</country>
    </customer>
    <item sku="S5868">
      <qty>6</qty>
      <price>795.52</price>
    </item>
    <note>Kesschu &amp; Halti</note>
  </order>
  <order id="5" status="paid">
    <placed>2024-03-01T16:57:37Z</placed>
    <customer>
      <name>Brinin Görnu</name>
      <country>Ylnufa</country>
    </customer>
    <item sku="S8784">
      <qty>7</qty>
      <price>456.01</price>
    </item>
    <note>Umgörfa &amp; Jügör</note>
  </order>
  <order id="6" status="open">
    <placed>2024-03-01T06:11:58Z</placed>
    <customer>
      <name>Inwei Brinböal</name>
      <country>Lonurä</country>
    </customer>
    <item sku="S10149">
      <qty>1</qty>
      <price>890.89</price>
    </item>
    <item sku="S3998">
      <qty>7</qty>
      <price>322.58</price>
    </item>
  </order>
  <order id="7" status="paid">
    <placed>2024-03-05T10:34:27Z</placed>
    <customer>
      <name>Paalbö Jüjünuzo</name>
      <country>Görmaral</country>
    </customer>
    <item sku="S3501">
      <qty>1</qty>
      <price>94.59</price>
    </item>
    <item sku="S17230">
      <qty>3</qty>
      <price>31.71</price>
    </item>
    <item sku="S2288">
      <qty>2</qty>
      <price>191.52</price>
    </item>
    <item sku="S14949">
      <qty>3</qty>
      <price>1.65</price>
    </item>
  </order>
  <order id="8" status="open">
    <placed>2024-03-02T22:03:05Z</placed>
    <customer>
      <name>Schusel Bönugör</name>
      <country>Ylinem</country>
    </customer>
    <item sku="S12394">
      <qty>1</qty>
      <price>417.99</price>
    </item>
    <item sku="S18123">
      <qty>6</qty>
      <price>448.27</price>
    </item>
  </order>
  <order id="9" status="paid">
    <placed>2024-03-05T20:30:51Z</placed>
    <customer>
      <name>Görce Tiylkesost</name>
      <country>Nulopa</country>
    </customer>
    <item sku="S7449">
      <qty>4</qty>
      <price>389.74</price>
    </item>
    <item sku="S15133">
      <qty>4</qty>
      <price>828.73</price>
    </item>
  </order>
  <order id="10" status="sent">
    <placed>2024-03-07T17:41:22Z</placed>
    <customer>
      <name>Fayl Tivenin</name>
      <country>Venjü</country>
    </customer>
    <item sku="S10278">
      <qty>8</qty>
      <price>722.03</price>
    </item>
    <item sku="S4716">
      <qty>3</qty>
      <price>784.51</price>
    </item>
    <item sku="S17222">
      <qty>4</qty>
      <price>85.03</price>
    </item>
    <item sku="S18334">
      <qty>5</qty>
      <price>161.40</price>
    </item>
  </order>
  <order id="11" status="paid">
    <placed>2024-03-06T06:05:45Z</placed>
    <customer>
      <name>Bödanyl Halostin</name>
      <country>Locece</country>
    </customer>
    <item sku="S3544">
      <qty>1</qty>
      <price>481.36</price>
    </item>
    <note>Ylpa &amp; Marnu</note>
  </order>
  <order id="12" status="paid">
    <placed>2024-03-03T10:01:01Z</placed>
    <customer>
      <name>Venjürä Göryl</name>
      <country>Insel</country>
    </customer>
    <item sku="S3810">
      <qty>6</qty>
      <price>351.27</price>
    </item>
    <item sku="S12861">
      <qty>3</qty>
      <price>450.28</price>
    </item>
  </order>
  <order id="13" status="sent">
    <placed>2024-03-07T05:38:57Z</placed>
    <customer>
      <name>Schutibrin Marmarvenbö</name>
      <country>Halti</country>
    </customer>
    <item sku="S6206">
      <qty>6</qty>
      <price>242.06</price>
    </item>
    <item sku="S10573">
      <qty>3</qty>
      <price>704.67</price>
    </item>
  </order>
  <order id="14" status="paid">
    <placed>2024-03-05T12:29:55Z</placed>
    <customer>
      <name>Inpa Weicejü</name>
      <country>Weiemnu</country>
    </customer>
    <item sku="S18521">
      <qty>6</qty>
      <price>164.71</price>
    </item>
    <item sku="S7231">
      <qty>3</qty>
      <price>273.32</price>
    </item>
    <item sku="S9880">
      <qty>3</qty>
      <price>824.43</price>
    </item>
  </order>
  <order id="15" status="open">
    <placed>2024-03-02T06:43:10Z</placed>
    <customer>
      <name>Umkesem Weitidan</name>
      <country>Ylfazo</country>
    </customer>
    <item sku="S19328">
      <qty>8</qty>
      <price>456.24</price>
    </item>
    <item sku="S4607">
      <qty>7</qty>
      <price>458.07</price>
    </item>
    <item sku="S18575">
      <qty>8</qty>
      <price>469.55</price>
    </item>
  </order>
  <order id="16" status="paid">
    <placed>2024-03-03T11:47:01Z</placed>
    <customer>
      <name>Umgör Loal</name>
      <country>Brinböjü</country>
    </customer>
    <item sku="S16048">
      <qty>8</qty>
      <price>54.06</price>
    </item>
  </order>
  <order id="17" status="sent">
    <placed>2024-03-05T03:55:47Z</placed>
    <customer>
      <name>Dandan Yllo</name>
      <country>Insel</country>
    </customer>
    <item sku="S14382">
      <qty>8</qty>
      <price>374.25</price>
    </item>
    <item sku="S3216">
      <qty>3</qty>
      <price>446.45</price>
    </item>
    <note>Alem &amp; Jüfa</note>
  </order>
  <order id="18" status="open">
    <placed>2024-03-03T16:24:50Z</placed>
    <customer>
      <name>Aljü Tifa</name>
      <country>Ingörsel</country>
    </customer>
    <item sku="S10766">
      <qty>2</qty>
      <price>359.70</price>
    </item>
    <item sku="S4697">
      <qty>4</qty>
      <price>699.99</price>
    </item>
    <item sku="S13258">
      <qty>3</qty>
      <price>837.34</price>
    </item>
    <item sku="S13024">
      <qty>1</qty>
      <price>491.92</price>
    </item>
  </order>
  <order id="19" status="sent">
    <placed>2024-03-06T08:34:36Z</placed>
    <customer>
      <name>Emböal Venkesce</name>
      <country>Haljü</country>
    </customer>
    <item sku="S2206">
      <qty>5</qty>
      <price>236.22</price>
    </item>
  </order>
  <order id="20" status="paid">
    <placed>2024-03-01T23:18:56Z</placed>
    <customer>
      <name>Pajü Zobökeshal</name>
      <country>Ostbrin</country>
    </customer>
    <item sku="S8389">
      <qty>3</qty>
      <price>515.06</price>
    </item>
    <item sku="S15038">
      <qty>1</qty>
      <price>596.94</price>
    </item>
    <item sku="S8122">
      <qty>5</qty>
      <price>808.46</price>
    </item>
  </order>
  <order id="21" status="void">
    <placed>2024-03-03T19:00:02Z</placed>
    <customer>
      <name>Paböce Paalwei</name>
      <country>Numar</country>
    </customer>
    <item sku="S2627">
      <qty>8</qty>
      <price>256.27</price>
    </item>
    <item sku="S18233">
      <qty>7</qty>
      <price>546.51</price>
    </item>
    <item sku="S15413">
      <qty>6</qty>
      <price>270.48</price>
    </item>
    <item sku="S2188">
      <qty>2</qty>
      <price>101.19</price>
    </item>
  </order>
  <order id="22" status="paid">
    <placed>2024-03-03T23:34:51Z</placed>
    <customer>
      <name>Umdanmar Inbrinpa</name>
      <country>Maralyl</country>
    </customer>
    <item sku="S15807">
      <qty>5</qty>
      <price>597.52</price>
    </item>
    <item sku="S237">
      <qty>1</qty>
      <price>864.71</price>
    </item>
    <note>Selgördan &amp; Böwei</note>
  </order>
  <order id="23" status="paid">
    <placed>2024-03-07T12:08:12Z</placed>
    <customer>
      <name>Zoselost Umjüyl</name>
      <country>Selhalost</country>
    </customer>
    <item sku="S16491">
      <qty>4</qty>
      <price>69.34</price>
    </item>
    <item sku="S7584">
      <qty>6</qty>
      <price>474.29</price>
    </item>
    <item sku="S7881">
      <qty>1</qty>
      <price>203.54</price>
    </item>
  </order>
  <order id="24" status="paid">
    <placed>2024-03-04T10:09:19Z</placed>
    <customer>
      <name>Ceylsel Empa</name>
      <country>Falorä</country>
    </customer>
    <item sku="S4812">
      <qty>5</qty>
      <price>109.81</price>
    </item>
    <item sku="S14202">
      <qty>4</qty>
      <price>776.30</price>
    </item>
    <item sku="S1941">
      <qty>4</qty>
      <price>42.74</price>
    </item>
    <item sku="S6613">
      <qty>8</qty>
      <price>744.12</price>
    </item>
    <note>Ylce &amp; Weilo</note>
  </order>
  <order id="25" status="open">
    <placed>2024-03-05T18:34:49Z</placed>
    <customer>
      <name>Rädanzo Fafaumven</name>
      <country>Schuhallo</country>
    </customer>
    <item sku="S17215">
      <qty>5</qty>
      <price>780.02</price>
    </item>
    <item sku="S3375">
      <qty>8</qty>
      <price>87.55</price>
    </item>
  </order>
  <order id="26" status="void">
    <placed>2024-03-07T17:28:05Z</placed>
    <customer>
      <name>Böce Görpakesdan</name>
      <country>Tigöryl</country>
    </customer>
    <item sku="S789">
      <qty>2</qty>
      <price>296.94</price>
    </item>
  </order>
  <order id="27" status="sent">
    <placed>2024-03-03T07:19:23Z</placed>
    <customer>
      <name>Ceumlo Inal</name>
      <country>Schurä</country>
    </customer>
    <item sku="S19705">
      <qty>1</qty>
      <price>345.89</price>
    </item>
    <item sku="S15783">
      <qty>4</qty>
      <price>628.74</price>
    </item>
    <note>Algörbö &amp; Jüem</note>
  </order>
  <order id="28" status="paid">
    <placed>2024-03-06T07:25:52Z</placed>
    <customer>
      <name>Loaldan Böbrin</name>
      <country>Venzo</country>
    </customer>
    <item sku="S15958">
      <qty>7</qty>
      <price>52.96</price>
    </item>
    <item sku="S8408">
      <qty>6</qty>
      <price>636.31</price>
    </item>
    <note>Rärä &amp; Rätiem</note>
  </order>
  <order id="29" status="paid">
    <placed>2024-03-07T19:43:19Z</placed>
    <customer>
      <name>Marböin Danselmar</name>
      <country>Haljü</country>
    </customer>
    <item sku="S7826">
      <qty>1</qty>
      <price>246.85</price>
    </item>
  </order>
  <order id="30" status="paid">
    <placed>2024-03-05T08:09:59Z</placed>
    <customer>
      <name>Alböfa Lopaselrä</name>
      <country>Selemem</country>
    </customer>
    <item sku="S10546">
      <qty>4</qty>
      <price>731.78</price>
    </item>
    <item sku="S2333">
      <qty>3</qty>
      <price>153.92</price>
    </item>
    <item sku="S14026">
      <qty>8</qty>
      <price>787.85</price>
    </item>
    <note>Jümarfa &amp; Ticeti</note>
  </order>
  <order id="31" status="paid">
    <placed>2024-03-04T10:45:53Z</placed>
    <customer>
      <name>Brinvennu Faal</name>
      <country>Nulopa</country>
    </customer>
    <item sku="S7803">
      <qty>5</qty>
      <price>629.32</price>
    </item>
    <item sku="S5437">
      <qty>7</qty>
      <price>846.25</price>
    </item>
    <item sku="S4297">
      <qty>3</qty>
      <price>293.12</price>
    </item>
    <note>Danbö &amp; Infa</note>
  </order>
  <order id="32" status="paid">
    <placed>2024-03-03T17:12:02Z</placed>
    <customer>
      <name>Räfa Räjüembö</name>
      <country>Venemce</country>
    </customer>
    <item sku="S2166">
      <qty>5</qty>
      <price>289.22</price>
    </item>
    <item sku="S14399">
      <qty>3</qty>
      <price>217.81</price>
    </item>
    <item sku="S1789">
      <qty>4</qty>
      <price>854.64</price>
    </item>
    <item sku="S6981">
      <qty>4</qty>
      <price>858.01</price>
    </item>
    <note>Marnu &amp; Rärä</note>
  </order>
  <order id="33" status="open">
    <placed>2024-03-01T15:53:41Z</placed>
    <customer>
      <name>Zosel Räcezolo</name>
      <country>Räal</country>
    </customer>
    <item sku="S13116">
      <qty>4</qty>
      <price>418.74</price>
    </item>
    <item sku="S10592">
      <qty>3</qty>
      <price>675.66</price>
    </item>
    <item sku="S2442">
      <qty>5</qty>
      <price>448.30</price>
    </item>
  </order>
  <order id="34" status="sent">
    <placed>2024-03-06T15:36:25Z</placed>
    <customer>
      <name>Parämar Danselschubö</name>
      <country>Pahal</country>
    </customer>
    <item sku="S8375">
      <qty>4</qty>
      <price>228.81</price>
    </item>
    <item sku="S199">
      <qty>1</qty>
      <price>484.91</price>
    </item>
    <note>Halsel &amp; Ceti</note>
  </order>
  <order id="35" status="void">
    <placed>2024-03-01T12:23:21Z</placed>
    <customer>
      <name>Ylven Schuselbökes</name>
      <country>Parä</country>
    </customer>
    <item sku="S9882">
      <qty>3</qty>
      <price>690.06</price>
    </item>
    <item sku="S14851">
      <qty>7</qty>
      <price>527.21</price>
    </item>
    <item sku="S120">
      <qty>1</qty>
      <price>619.87</price>
    </item>
    <item sku="S14962">
      <qty>2</qty>
      <price>420.43</price>
    </item>
    <note>Brinyl &amp; Emtiven</note>
  </order>
  <order id="36" status="open">
    <placed>2024-03-05T04:08:54Z</placed>
    <customer>
      <name>Marti Böemti</name>
      <country>Insel</country>
    </customer>
    <item sku="S3882">
      <qty>6</qty>
      <price>534.85</price>
    </item>
    <item sku="S17848">
      <qty>4</qty>
      <price>49.16</price>
    </item>
    <item sku="S16112">
      <qty>1</qty>
      <price>510.35</price>
    </item>
    <item sku="S6000">
      <qty>6</qty>
      <price>280.93</price>
    </item>
    <note>Umschuin &amp; Rärä</note>
  </order>
  <order id="37" status="sent">
    <placed>2024-03-05T19:37:27Z</placed>
    <customer>
      <name>Ylti Weilosel</name>
      <country>Nuem</country>
    </customer>
    <item sku="S16997">
      <qty>4</qty>
      <price>649.27</price>
    </item>
    <item sku="S19180">
      <qty>5</qty>
      <price>606.20</price>
    </item>
    <item sku="S17178">
      <qty>7</qty>
      <price>109.46</price>
    </item>
    <item sku="S8722">
      <qty>4</qty>
      <price>638.37</price>
    </item>
  </order>
  <order id="38" status="paid">
    <placed>2024-03-02T02:52:39Z</placed>
    <customer>
      <name>Schuwei Zofatiem</name>
      <country>Marfa</country>
    </customer>
    <item sku="S18851">
      <qty>5</qty>
      <price>434.79</price>
    </item>
    <item sku="S11019">
      <qty>7</qty>
      <price>280.87</price>
    </item>
    <item sku="S15692">
      <qty>5</qty>
      <price>601.61</price>
    </item>
  </order>
  <order id="39" status="paid">
    <placed>2024-03-02T11:22:53Z</placed>
    <customer>
      <name>Ceylem Embö</name>
      <country>Brinböjü</country>
    </customer>
    <item sku="S19062">
      <qty>1</qty>
      <price>245.70</price>
    </item>
    <item sku="S9410">
      <qty>1</qty>
      <price>898.94</price>
    </item>
    <item sku="S7405">
      <qty>3</qty>
      <price>466.78</price>
    </item>
    <item sku="S3855">
      <qty>2</qty>
      <price>600.31</price>
    </item>
  </order>
  <order id="40" status="void">
    <placed>2024-03-06T23:53:37Z</placed>
    <customer>
      <name>Ostmar Alschulo</name>
      <country>Räem</country>
    </customer>
    <item sku="S14829">
      <qty>2</qty>
      <price>339.40</price>
    </item>
    <item sku="S11619">
      <qty>4</qty>
      <price>6.35</price>
    </item>
    <note>Dandan &amp; Zomar</note>
  </order>
  <order id="41" status="paid">
    <placed>2024-03-04T15:10:08Z</placed>
    <customer>
      <name>Danbö Invenvenschu</name>
      <country>Pain</country>
    </customer>
    <item sku="S8045">
      <qty>2</qty>
      <price>814.16</price>
    </item>
    <item sku="S6999">
      <qty>5</qty>
      <price>288.49</price>
    </item>
    <item sku="S2298">
      <qty>5</qty>
      <price>380.50</price>
    </item>
    <item sku="S8346">
      <qty>4</qty>
      <price>182.99</price>
    </item>
  </order>
  <order id="42" status="sent">
    <placed>2024-03-06T07:55:46Z</placed>
    <customer>
      <name>Cein Brinal</name>
      <country>Ostzogör</country>
    </customer>
    <item sku="S10413">
      <qty>2</qty>
      <price>167.99</price>
    </item>
    <note>Fabö &amp; Selinost</note>
  </order>
  <order id="43" status="paid">
    <placed>2024-03-07T19:58:36Z</placed>
    <customer>
      <name>Selumgör Marum</name>
      <country>Maralyl</country>
    </customer>
    <item sku="S12534">
      <qty>1</qty>
      <price>782.04</price>
    </item>
    <item sku="S1594">
      <qty>6</qty>
      <price>845.60</price>
    </item>
    <item sku="S5535">
      <qty>7</qty>
      <price>871.54</price>
    </item>
    <note>Nufaum &amp; Loti</note>
  </order>
  <order id="44" status="open">
    <placed>2024-03-05T00:18:58Z</placed>
    <customer>
      <name>Kesjü Marylost</name>
      <country>Ostbrin</country>
    </customer>
    <item sku="S1332">
      <qty>6</qty>
      <price>330.14</price>
    </item>
    <note>Venti &amp; Tifain</note>
  </order>
  <order id="45" status="open">
    <placed>2024-03-06T17:16:23Z</placed>
    <customer>
      <name>Altijü Göremböjü</name>
      <country>Insel</country>
    </customer>
    <item sku="S7028">
      <qty>2</qty>
      <price>347.88</price>
    </item>
    <item sku="S1479">
      <qty>1</qty>
      <price>470.28</price>
    </item>
    <item sku="S11240">
      <qty>8</qty>
      <price>277.17</price>
    </item>
    <note>Ceti &amp; Tipa</note>
  </order>
  <order id="46" status="paid">
    <placed>2024-03-06T06:58:42Z</placed>
    <customer>
      <name>Palo Cepa</name>
      <country>Jüfaum</country>
    </customer>
    <item sku="S13056">
      <qty>2</qty>
      <price>301.28</price>
    </item>
    <item sku="S1554">
      <qty>2</qty>
      <price>558.35</price>
    </item>
  </order>
  <order id="47" status="sent">
    <placed>2024-03-01T03:51:36Z</placed>
    <customer>
      <name>Nualost Danin</name>
      <country>Umhal</country>
    </customer>
    <item sku="S17375">
      <qty>6</qty>
      <price>410.22</price>
    </item>
    <item sku="S15698">
      <qty>2</qty>
      <price>629.32</price>
    </item>
    <item sku="S10108">
      <qty>5</qty>
      <price>478.64</price>
    </item>
  </order>
  <order id="48" status="void">
    <placed>2024-03-02T11:13:47Z</placed>
    <customer>
      <name>Emgörschu Emtium</name>
      <country>Selhalost</country>
    </customer>
    <item sku="S6668">
      <qty>3</qty>
      <price>240.75</price>
    </item>
  </order>
  <order id="49" status="paid">
    <placed>2024-03-02T13:56:27Z</placed>
    <customer>
      <name>Ostnuwei Umloostkes</name>
      <country>Kesvengör</country>
    </customer>
    <item sku="S2866">
      <qty>8</qty>
      <price>475.83</price>
    </item>
    <item sku="S14479">
      <qty>3</qty>
      <price>228.37</price>
    </item>
    <item sku="S7682">
      <qty>6</qty>
      <price>352.19</price>
    </item>
    <item sku="S14662">
      <qty>8</qty>
      <price>814.40</price>
    </item>
  </order>
  <order id="50" status="paid">
    <placed>2024-03-01T13:17:39Z</placed>
    <customer>
      <name>Ceylin Tipabö</name>
      <country>Nuschu</country>
    </customer>
    <item sku="S664">
      <qty>6</qty>
      <price>265.79</price>
    </item>
    <item sku="S19082">
      <qty>5</qty>
      <price>818.91</price>
    </item>
    <item sku="S12791">
      <qty>2</qty>
      <price>160.66</price>
    </item>
    <item sku="S16855">
      <qty>5</qty>
      <price>393.86</price>
    </item>
  </order>
  <order id="51" status="paid">
    <placed>2024-03-01T11:38:29Z</placed>
    <customer>
      <name>Ostschu Brinpa</name>
      <country>Numar</country>
    </customer>
    <item sku="S13340">
      <qty>3</qty>
      <price>86.62</price>
    </item>
    <item sku="S15188">
      <qty>7</qty>
      <price>348.23</price>
    </item>
  </order>
  <order id="52" status="sent">
    <placed>2024-03-06T18:15:23Z</placed>
    <customer>
      <name>Lodannu Venemmar</name>
      <country>Seldan</country>
    </customer>
    <item sku="S19922">
      <qty>8</qty>
      <price>103.38</price>
    </item>
  </order>
  <order id="53" status="paid">
    <placed>2024-03-06T17:10:43Z</placed>
    <customer>
      <name>Räpa Halin</name>
      <country>Fazogör</country>
    </customer>
    <item sku="S9877">
      <qty>1</qty>
      <price>819.94</price>
    </item>
    <item sku="S7171">
      <qty>7</qty>
      <price>638.90</price>
    </item>
  </order>
  <order id="54" status="sent">
    <placed>2024-03-02T04:55:35Z</placed>
    <customer>
      <name>Algörin Loloost</name>
      <country>Aldan</country>
    </customer>
    <item sku="S2660">
      <qty>6</qty>
      <price>793.91</price>
    </item>
    <item sku="S11095">
      <qty>3</qty>
      <price>426.77</price>
    </item>
  </order>
  <order id="55" status="void">
    <placed>2024-03-01T00:16:42Z</placed>
    <customer>
      <name>Tilodan Görcemar</name>
      <country>Venumjü</country>
    </customer>
    <item sku="S17409">
      <qty>4</qty>
      <price>239.54</price>
    </item>
  </order>
  <order id="56" status="sent">
    <placed>2024-03-03T19:12:58Z</placed>
    <customer>
      <name>Schuselum Schudan</name>
      <country>Venjü</country>
    </customer>
    <item sku="S18239">
      <qty>8</qty>
      <price>782.30</price>
    </item>
    <item sku="S13572">
      <qty>6</qty>
      <price>277.45</price>
    </item>
    <item sku="S15185">
      <qty>3</qty>
      <price>265.91</price>
    </item>
    <note>Tinu &amp; Umvenfa</note>
  </order>
  <order id="57" status="void">
    <placed>2024-03-02T05:39:28Z</placed>
    <customer>
      <name>Alumjü Embrin</name>
      <country>Ylbrin</country>
    </customer>
    <item sku="S10781">
      <qty>7</qty>
      <price>503.95</price>
    </item>
  </order>
  <order id="58" status="paid">
    <placed>2024-03-02T08:30:57Z</placed>
    <customer>
      <name>Umzo Halfa</name>
      <country>Brinbö</country>
    </customer>
    <item sku="S15810">
      <qty>6</qty>
      <price>317.41</price>
    </item>
    <item sku="S9279">
      <qty>1</qty>
      <price>221.44</price>
    </item>
    <item sku="S11353">
      <qty>5</qty>
      <price>353.25</price>
    </item>
  </order>
  <order id="59" status="paid">
    <placed>2024-03-04T14:47:24Z</placed>
    <customer>
      <name>Zoböschu Mardanpa</name>
      <country>Ylinem</country>
    </customer>
    <item sku="S11629">
      <qty>6</qty>
      <price>603.30</price>
    </item>
    <item sku="S14293">
      <qty>1</qty>
      <price>880.70</price>
    </item>
    <item sku="S15882">
      <qty>5</qty>
      <price>513.57</price>
    </item>
  </order>
  <order id="60" status="paid">
    <placed>2024-03-06T11:46:36Z</placed>
    <customer>
      <name>Ylti Halpa</name>
      <country>Ceschu</country>
    </customer>
    <item sku="S16269">
      <qty>4</qty>
      <price>872.29</price>
    </item>
  </order>
  <order id="61" status="paid">
    <placed>2024-03-02T03:21:22Z</placed>
    <customer>
      <name>Umpa Nubörä</name>
      <country>Pawei</country>
    </customer>
    <item sku="S5686">
      <qty>1</qty>
      <price>276.68</price>
    </item>
    <item sku="S5313">
      <qty>3</qty>
      <price>519.81</price>
    </item>
    <item sku="S13054">
      <qty>5</qty>
      <price>557.98</price>
    </item>
    <item sku="S10008">
      <qty>3</qty>
      <price>810.32</price>
    </item>
    <note>Emdanbö &amp; Nukesyl</note>
  </order>
  <order id="62" status="sent">
    <placed>2024-03-05T04:45:21Z</placed>
    <customer>
      <name>Zoylem Weizoven</name>
      <country>Venjü</country>
    </customer>
    <item sku="S17149">
      <qty>6</qty>
      <price>659.96</price>
    </item>
    <item sku="S15506">
      <qty>7</qty>
      <price>201.90</price>
    </item>
    <item sku="S5557">
      <qty>4</qty>
      <price>600.31</price>
    </item>
    <item sku="S14277">
      <qty>7</qty>
      <price>798.58</price>
    </item>
    <note>Marbölo &amp; Danbö</note>
  </order>
  <order id="63" status="paid">
    <placed>2024-03-06T02:42:41Z</placed>
    <customer>
      <name>Weikes Jühal</name>
      <country>Venzo</country>
    </customer>
    <item sku="S12634">
      <qty>3</qty>
      <price>674.45</price>
    </item>
    <item sku="S939">
      <qty>8</qty>
      <price>120.70</price>
    </item>
    <item sku="S16653">
      <qty>7</qty>
      <price>723.21</price>
    </item>
    <item sku="S6810">
      <qty>5</qty>
      <price>244.12</price>
    </item>
  </order>
  <order id="64" status="open">
    <placed>2024-03-05T23:29:02Z</placed>
    <customer>
      <name>Böfahal Inlo</name>
      <country>Dankes</country>
    </customer>
    <item sku="S17657">
      <qty>7</qty>
      <price>145.64</price>
    </item>
    <item sku="S6854">
      <qty>3</qty>
      <price>812.03</price>
    </item>
    <item sku="S8137">
      <qty>5</qty>
      <price>363.26</price>
    </item>
    <item sku="S1877">
      <qty>6</qty>
      <price>429.53</price>
    </item>
  </order>
  <order id="65" status="paid">
    <placed>2024-03-04T02:44:17Z</placed>
    <customer>
      <name>Cedanum Inemhallo</name>
      <country>Venkes</country>
    </customer>
    <item sku="S4264">
      <qty>5</qty>
      <price>709.64</price>
    </item>
    <item sku="S9160">
      <qty>2</qty>
      <price>665.69</price>
    </item>
    <note>Zoost &amp; Zoostfa</note>
  </order>
  <order id="66" status="sent">
    <placed>2024-03-07T12:28:08Z</placed>
    <customer>
      <name>Ostmar Alalschu</name>
      <country>Brinböjü</country>
    </customer>
    <item sku="S2920">
      <qty>5</qty>
      <price>828.49</price>
    </item>
    <item sku="S7692">
      <qty>4</qty>
      <price>129.07</price>
    </item>
    <item sku="S2295">
      <qty>7</qty>
      <price>773.50</price>
    </item>
  </order>
  <order id="67" status="paid">
    <placed>2024-03-07T12:03:14Z</placed>
    <customer>
      <name>Vengörschu Umbö</name>
      <country>Algör</country>
    </customer>
    <item sku="S14108">
      <qty>1</qty>
      <price>406.57</price>
    </item>
    <item sku="S17236">
      <qty>2</qty>
      <price>128.83</price>
    </item>
    <note>Rärä &amp; Cecece</note>
  </order>
  <order id="68" status="sent">
    <placed>2024-03-03T23:49:37Z</placed>
    <customer>
      <name>Selweigör Fajüpa</name>
      <country>Ylcein</country>
    </customer>
    <item sku="S8723">
      <qty>1</qty>
      <price>224.19</price>
    </item>
    <item sku="S16125">
      <qty>1</qty>
      <price>400.42</price>
    </item>
    <item sku="S6406">
      <qty>1</qty>
      <price>51.01</price>
    </item>
    <item sku="S12012">
      <qty>1</qty>
      <price>658.83</price>
    </item>
    <note>Selmarfa &amp; Venmar</note>
  </order>
  <order id="69" status="sent">
    <placed>2024-03-06T10:27:28Z</placed>
    <customer>
      <name>Zoindan Schuselhal</name>
      <country>Numar</country>
    </customer>
    <item sku="S7118">
      <qty>3</qty>
      <price>233.12</price>
    </item>
    <item sku="S1899">
      <qty>4</qty>
      <price>281.88</price>
    </item>
    <item sku="S3524">
      <qty>2</qty>
      <price>34.49</price>
    </item>
    <note>Umost &amp; Böven</note>
  </order>
  <order id="70" status="paid">
    <placed>2024-03-04T20:12:26Z</placed>
    <customer>
      <name>Weialum Räcebrinbrin</name>
      <country>Brinböjü</country>
    </customer>
    <item sku="S4999">
      <qty>2</qty>
      <price>555.03</price>
    </item>
    <note>Danselin &amp; Venkes</note>
  </order>
  <order id="71" status="sent">
    <placed>2024-03-04T11:34:23Z</placed>
    <customer>
      <name>Fakesyl Danost</name>
      <country>Insel</country>
    </customer>
    <item sku="S10414">
      <qty>5</qty>
      <price>484.10</price>
    </item>
    <note>Algörbö &amp; Dansel</note>
  </order>
  <order id="72" status="sent">
    <placed>2024-03-03T00:18:44Z</placed>
    <customer>
      <name>Marpajü Zofa</name>
      <country>Falorä</country>
    </customer>
    <item sku="S15370">
      <qty>2</qty>
      <price>368.65</price>
    </item>
    <item sku="S15425">
      <qty>8</qty>
      <price>219.53</price>
    </item>
  </order>
  <order id="73" status="paid">
    <placed>2024-03-07T22:09:25Z</placed>
    <customer>
      <name>Böylzo Halce</name>
      <country>Jüyl</country>
    </customer>
    <item sku="S16156">
      <qty>3</qty>
      <price>680.76</price>
    </item>
  </order>
  <order id="74" status="paid">
    <placed>2024-03-06T18:12:10Z</placed>
    <customer>
      <name>Padanem Umal</name>
      <country>Ostinrä</country>
    </customer>
    <item sku="S8756">
      <qty>8</qty>
      <price>357.81</price>
    </item>
    <item sku="S8808">
      <qty>2</qty>
      <price>573.35</price>
    </item>
    <item sku="S7714">
      <qty>2</qty>
      <price>885.31</price>
    </item>
    <item sku="S8174">
      <qty>7</qty>
      <price>858.90</price>
    </item>
  </order>
  <order id="75" status="open">
    <placed>2024-03-03T04:52:42Z</placed>
    <customer>
      <name>Zoindan Tidangör</name>
      <country>Kesvengör</country>
    </customer>
    <item sku="S7489">
      <qty>5</qty>
      <price>87.22</price>
    </item>
    <item sku="S9607">
      <qty>7</qty>
      <price>303.99</price>
    </item>
  </order>
  <order id="76" status="paid">
    <placed>2024-03-07T03:00:42Z</placed>
    <customer>
      <name>Tidan Jülojüven</name>
      <country>Padan</country>
    </customer>
    <item sku="S15512">
      <qty>6</qty>
      <price>320.70</price>
    </item>
    <item sku="S10441">
      <qty>5</qty>
      <price>629.62</price>
    </item>
    <item sku="S16324">
      <qty>4</qty>
      <price>120.98</price>
    </item>
  </order>
  <order id="77" status="open">
    <placed>2024-03-05T11:39:31Z</placed>
    <customer>
      <name>Zotifa Böhalal</name>
      <country>Venpajü</country>
    </customer>
    <item sku="S1036">
      <qty>8</qty>
      <price>127.64</price>
    </item>
    <item sku="S7109">
      <qty>6</qty>
      <price>129.57</price>
    </item>
  </order>
  <order id="78" status="paid">
    <placed>2024-03-02T14:27:24Z</placed>
    <customer>
      <name>Venschusel Alfaschu</name>
      <country>Venjü</country>
    </customer>
    <item sku="S13743">
      <qty>4</qty>
      <price>224.97</price>
    </item>
  </order>
  <order id="79" status="open">
    <placed>2024-03-04T22:57:21Z</placed>
    <customer>
      <name>Emmar Schucezo</name>
      <country>Ceschu</country>
    </customer>
    <item sku="S1267">
      <qty>3</qty>
      <price>866.99</price>
    </item>
    <item sku="S14773">
      <qty>4</qty>
      <price>373.80</price>
    </item>
    <item sku="S15214">
      <qty>5</qty>
      <price>599.13</price>
    </item>
    <item sku="S3759">
      <qty>1</qty>
      <price>505.96</price>
    </item>
    <note>Rämarhal &amp; Martidan</note>
  </order>
  <order id="80" status="paid">
    <placed>2024-03-01T14:15:18Z</placed>
    <customer>
      <name>Haldanfa Dandanrä</name>
      <country>Venemce</country>
    </customer>
    <item sku="S10718">
      <qty>8</qty>
      <price>347.01</price>
    </item>
    <item sku="S910">
      <qty>7</qty>
      <price>302.49</price>
    </item>
  </order>
  <order id="81" status="void">
    <placed>2024-03-04T11:26:33Z</placed>
    <customer>
      <name>Danwei Marbödan</name>
      <country>Ylnufa</country>
    </customer>
    <item sku="S17316">
      <qty>8</qty>
      <price>204.90</price>
    </item>
    <item sku="S15069">
      <qty>1</qty>
      <price>147.27</price>
    </item>
    <item sku="S19027">
      <qty>3</qty>
      <price>584.93</price>
    </item>
    <note>Ylostmar &amp; Lopagör</note>
  </order>
  <order id="82" status="paid">
    <placed>2024-03-01T22:47:52Z</placed>
    <customer>
      <name>Görhalpa Weischugör</name>
      <country>Brinbö</country>
    </customer>
    <item sku="S18996">
      <qty>3</qty>
      <price>364.50</price>
    </item>
    <item sku="S14941">
      <qty>8</qty>
      <price>406.54</price>
    </item>
    <item sku="S14934">
      <qty>2</qty>
      <price>660.24</price>
    </item>
    <item sku="S8027">
      <qty>8</qty>
      <price>852.01</price>
    </item>
  </order>
  <order id="83" status="paid">
    <placed>2024-03-07T02:30:54Z</placed>
    <customer>
      <name>Görost Osträ</name>
      <country>Fasel</country>
    </customer>
    <item sku="S6355">
      <qty>6</qty>
      <price>790.89</price>
    </item>
    <item sku="S6675">
      <qty>6</qty>
      <price>259.81</price>
    </item>
    <item sku="S3082">
      <qty>1</qty>
      <price>448.61</price>
    </item>
    <item sku="S2058">
      <qty>7</qty>
      <price>185.37</price>
    </item>
  </order>
  <order id="84" status="paid">
    <placed>2024-03-03T12:08:03Z</placed>
    <customer>
      <name>Albrin Umlofabö</name>
      <country>Ostzogör</country>
    </customer>
    <item sku="S4173">
      <qty>4</qty>
      <price>806.00</price>
    </item>
  </order>
  <order id="85" status="sent">
    <placed>2024-03-03T11:26:07Z</placed>
    <customer>
      <name>Pabringör Görkes</name>
      <country>Fanudan</country>
    </customer>
    <item sku="S9036">
      <qty>5</qty>
      <price>100.79</price>
    </item>
  </order>
  <order id="86" status="sent">
    <placed>2024-03-01T22:40:51Z</placed>
    <customer>
      <name>Umsel Inzo</name>
      <country>Nuschu</country>
    </customer>
    <item sku="S7590">
      <qty>7</qty>
      <price>392.79</price>
    </item>
  </order>
  <order id="87" status="sent">
    <placed>2024-03-02T06:08:02Z</placed>
    <customer>
      <name>Räsel Pati</name>
      <country>Insel</country>
    </customer>
    <item sku="S9402">
      <qty>8</qty>
      <price>112.06</price>
    </item>
    <item sku="S6913">
      <qty>3</qty>
      <price>226.27</price>
    </item>
  </order>
  <order id="88" status="open">
    <placed>2024-03-06T12:33:26Z</placed>
    <customer>
      <name>Weikeshal Bönugör</name>
      <country>Inum</country>
    </customer>
    <item sku="S12339">
      <qty>4</qty>
      <price>97.05</price>
    </item>
    <item sku="S4112">
      <qty>8</qty>
      <price>667.28</price>
    </item>
  </order>
  <order id="89" status="sent">
    <placed>2024-03-02T20:44:29Z</placed>
    <customer>
      <name>Böweischu Danfaal</name>
      <country>Kesselti</country>
    </customer>
    <item sku="S11224">
      <qty>5</qty>
      <price>551.74</price>
    </item>
    <item sku="S19748">
      <qty>6</qty>
      <price>771.83</price>
    </item>
    <item sku="S18361">
      <qty>8</qty>
      <price>647.09</price>
    </item>
  </order>
  <order id="90" status="paid">
    <placed>2024-03-02T11:34:41Z</placed>
    <customer>
      <name>Zoumven Görpasel</name>
      <country>Marpa</country>
    </customer>
    <item sku="S1192">
      <qty>6</qty>
      <price>284.37</price>
    </item>
    <item sku="S14570">
      <qty>2</qty>
      <price>494.85</price>
    </item>
  </order>
  <order id="91" status="sent">
    <placed>2024-03-05T05:08:03Z</placed>
    <customer>
      <name>Emti Marfa</name>
      <country>Venkes</country>
    </customer>
    <item sku="S10139">
      <qty>4</qty>
      <price>279.48</price>
    </item>
    <note>Fawei &amp; Nulo</note>
  </order>
  <order id="92" status="paid">
    <placed>2024-03-02T12:45:10Z</placed>
    <customer>
      <name>Keszo Zovenbö</name>
      <country>Selti</country>
    </customer>
    <item sku="S12557">
      <qty>2</qty>
      <price>366.94</price>
    </item>
    <item sku="S11554">
      <qty>2</qty>
      <price>87.13</price>
    </item>
  </order>
  <order id="93" status="paid">
    <placed>2024-03-04T12:51:31Z</placed>
    <customer>
      <name>Görven Alvenpa</name>
      <country>Marbölo</country>
    </customer>
    <item sku="S12445">
      <qty>5</qty>
      <price>347.59</price>
    </item>
    <item sku="S3031">
      <qty>8</qty>
      <price>613.88</price>
    </item>
  </order>
  <order id="94" status="paid">
    <placed>2024-03-07T09:04:28Z</placed>
    <customer>
      <name>Lolo Zoyl</name>
      <country>Böal</country>
    </customer>
    <item sku="S5163">
      <qty>2</qty>
      <price>708.52</price>
    </item>
    <item sku="S7668">
      <qty>3</qty>
      <price>51.08</price>
    </item>
    <note>Rärä &amp; Kesti</note>
  </order>
  <order id="95" status="paid">
    <placed>2024-03-06T08:50:58Z</placed>
    <customer>
      <name>Inkesgör Selcedanbrin</name>
      <country>Nuzo</country>
    </customer>
    <item sku="S17324">
      <qty>4</qty>
      <price>90.38</price>
    </item>
    <item sku="S12805">
      <qty>4</qty>
      <price>726.20</price>
    </item>
  </order>
  <order id="96" status="sent">
    <placed>2024-03-04T16:17:26Z</placed>
    <customer>
      <name>Vengör Schugöryl</name>
      <country>Falorä</country>
    </customer>
    <item sku="S4102">
      <qty>3</qty>
      <price>629.67</price>
    </item>
  </order>
  <order id="97" status="void">
    <placed>2024-03-05T07:56:22Z</placed>
    <customer>
      <name>Ylfa Paost</name>
      <country>Böin</country>
    </customer>
    <item sku="S13934">
      <qty>8</qty>
      <price>0.61</price>
    </item>
    <item sku="S9629">
      <qty>1</qty>
      <price>739.73</price>
    </item>
    <item sku="S7819">
      <qty>2</qty>
      <price>706.76</price>
    </item>
    <item sku="S18385">
      <qty>3</qty>
      <price>662.15</price>
    </item>
    <note>Faweizo &amp; Weizoal</note>
  </order>
  <order id="98" status="sent">
    <placed>2024-03-05T11:17:15Z</placed>
    <customer>
      <name>Haldanfa Kesschupa</name>
      <country>Umdan</country>
    </customer>
    <item sku="S10793">
      <qty>3</qty>
      <price>457.33</price>
    </item>
    <item sku="S4146">
      <qty>6</qty>
      <price>113.12</price>
    </item>
    <item sku="S5654">
      <qty>7</qty>
      <price>716.25</price>
    </item>
    <note>Venti &amp; Titi</note>
  </order>
  <order id="99" status="sent">
    <placed>2024-03-04T14:28:13Z</placed>
    <customer>
      <name>Böbö Bözo</name>
      <country>Ostvenschu</country>
    </customer>
    <item sku="S1166">
      <qty>3</qty>
      <price>715.08</price>
    </item>
    <item sku="S6304">
      <qty>2</qty>
      <price>61.47</price>
    </item>
    <item sku="S6105">
      <qty>6</qty>
      <price>433.35</price>
    </item>
    <item sku="S17072">
      <qty>4</qty>
      <price>231.14</price>
    </item>
  </order>
</orders>
